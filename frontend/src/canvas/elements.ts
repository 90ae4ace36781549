/** A flow as xyflow's nodes and edges. They are views: nothing in them is saved. */
import { MarkerType, Position, type Edge, type Node, type NodeHandle } from "@xyflow/react";
import { t } from "i18next";
import type { Flow, FlowNode } from "../api/types";
import { exitsOf, wayBack, type Exit } from "../draft/exits";
import { distinctNodes, type Outlet } from "../draft/graph";
import { CARD_WIDTH, heightOf, ORIGIN, startPosition, type Positions } from "../draft/layout";
import { kindOf } from "../draft/nodes";
import { same } from "../draft/objects";

/** No edge leads to a `stray` node. */
export type StepCard = Node<{ flowId: string; node: FlowNode; stray: boolean }, "step">;
export type StartCard = Node<{ flowId: string; trigger: Flow["trigger"] }, "start">;
export type Card = StepCard | StartCard;
/** `lane` keeps apart the edges that leave one card's side. */
export type WireEdge = Edge<{ lane: number; caption?: string }>;

export const START = "start";
export const BACK = "back";

// The prefix keeps an author's ids apart from the start card's.
export const cardId = (node: string | undefined) => (node === undefined ? START : `node:${node}`);
export const nodeIdOf = (card: string) => (card === START ? undefined : card.slice(cardId("").length));

const edgeId = ({ node, exit }: Outlet) => `${cardId(node)}/${exit}`;

export function outletOf(edge: string): Outlet {
  const cut = edge.lastIndexOf("/");
  return { node: nodeIdOf(edge.slice(0, cut)), exit: edge.slice(cut + 1) };
}

export const nameOf = (node: FlowNode) => `${t(`kinds.${kindOf(node)}`)} ${node.id}`;

export function exitName(node: FlowNode, { kind, text }: Exit): string {
  if (kind === "branch" || kind === "option") return text || "…";
  const branches = kind === "next" && (node.type === "condition" || node.type === "wait");
  return branches ? t(`canvas.otherwise.${node.type}`) : t(`exits.${kind}`);
}

/** A draft shares its unchanged nodes, so a keystroke in a large flow computes this for one node alone. */
function perNode<Result>(compute: (node: FlowNode) => Result) {
  const known = new WeakMap<FlowNode, Result>();
  return (node: FlowNode) => {
    if (!known.has(node)) known.set(node, compute(node));
    return known.get(node) as Result;
  };
}

const labelOf = perNode(nameOf);

/** With these, xyflow need not draw a card that is out of sight in order to measure it. */
function estimates(node: FlowNode): Pick<StepCard, "initialHeight" | "handles"> {
  const height = heightOf(node);
  const outlets = [...exitsOf(node).map(({ id }) => id), BACK].map((id): NodeHandle => {
    if (id === "next") return { id, type: "source", position: Position.Bottom, x: CARD_WIDTH / 2, y: height };
    if (id === BACK) return { id, type: "source", position: Position.Left, x: 0, y: height / 2 };
    return { id, type: "source", position: Position.Right, x: CARD_WIDTH, y: height / 2 };
  });
  const inlet: NodeHandle = { type: "target", position: Position.Top, x: CARD_WIDTH / 2, y: 0 };
  return { initialHeight: height, handles: [inlet, ...outlets] };
}

/** xyflow would prefer the estimates to what it has measured. */
export const withoutEstimates = (card: Card): Card =>
  card.measured && card.handles ? { ...card, handles: undefined } : card;

interface Drawing {
  flowId: string;
  flow: Flow;
  positions: Positions;
  selected: string[];
  edges: WireEdge[];
  onlyVisible: boolean;
}

/** Keeps what xyflow has measured, and the identity of unchanged cards, so that only changed ones are drawn again. */
export function cardsOf({ flowId, flow, positions, selected, edges, onlyVisible }: Drawing, shown: Card[]): Card[] {
  const byId = new Map(shown.map((card) => [card.id, card]));
  const picked = new Set(selected);
  const reached = new Set(edges.filter(({ sourceHandle }) => sourceHandle !== BACK).map(({ target }) => target));
  const start: StartCard = {
    ...byId.get(START),
    id: START,
    type: "start",
    data: { flowId, trigger: flow.trigger },
    position: startPosition(flow, positions),
    width: CARD_WIDTH,
    draggable: false,
    selectable: false,
    ariaRole: "group",
    ariaLabel: t("canvas.start"),
  };
  const steps = distinctNodes(flow).map((node): StepCard => {
    const id = cardId(node.id);
    const old = byId.get(id) as StepCard | undefined;
    const stray = !reached.has(id);
    const data = old?.data.node === node && old.data.stray === stray ? old.data : { flowId, node, stray };
    const position = old?.dragging ? old.position : (positions.get(node.id) ?? ORIGIN);
    if (old?.data === data && old.selected === picked.has(node.id) && same(old.position, position)) return old;
    return {
      ...(old ?? (onlyVisible && estimates(node))),
      id,
      type: "step",
      data,
      position,
      width: CARD_WIDTH,
      selected: picked.has(node.id),
      ariaRole: "group",
      ariaLabel: labelOf(node),
    };
  });
  return [same(start, shown[0]) ? (shown[0] as StartCard) : start, ...steps];
}

const ARROW = { type: MarkerType.ArrowClosed, width: 14, height: 14 };

const wire = (outlet: Outlet, target: string, lane = 0, caption?: string): WireEdge => ({
  id: edgeId(outlet),
  source: cardId(outlet.node),
  sourceHandle: outlet.exit,
  target: cardId(target),
  data: { lane, caption },
  reconnectable: "target",
  markerEnd: ARROW,
  ariaLabel: t("canvas.edge", { source: outlet.node ?? t("canvas.start"), target }),
});

const wiresFrom = perNode((node): WireEdge[] => {
  const exits = exitsOf(node);
  const sides = exits.filter(({ kind }) => kind !== "next").length;
  const forks = exits.some(({ kind }) => kind === "branch" || kind === "option");
  const wires = exits.flatMap((exit, index) => {
    const caption = exit.kind !== "next" || forks ? exitName(node, exit) : undefined;
    const lane = Math.max(sides - 1 - index, 0);
    return exit.target ? [wire({ node: node.id, exit: exit.id }, exit.target, lane, caption)] : [];
  });
  const back = wayBack(node);
  if (!back) return wires;
  const dashed = { reconnectable: false, selectable: false, style: { strokeDasharray: "4 4" } };
  const ariaLabel = t("canvas.wayBack", { source: node.id, target: back });
  return [...wires, { ...wire({ node: node.id, exit: BACK }, back), ...dashed, ariaLabel }];
});

/** A caption stands at its edge's tip, so the edges that end at one card share one. */
export function edgesOf(flow: Flow, selected: Outlet | undefined, shown: WireEdge[]): WireEdge[] {
  const nodes = distinctNodes(flow);
  const cards = new Set(nodes.map((node) => cardId(node.id)));
  const first = nodes[0] ? [wire({ node: undefined, exit: "next" }, nodes[0].id)] : [];
  const wires = [...first, ...nodes.flatMap(wiresFrom)].filter(({ target }) => cards.has(target));
  const captions = new Map<string, string[]>();
  for (const { target, data } of wires) {
    if (data?.caption) captions.set(target, [...(captions.get(target) ?? []), data.caption]);
  }
  const byId = new Map(shown.map((edge) => [edge.id, edge]));
  const selectedId = selected && edgeId(selected);
  const edges = wires.map((plain) => {
    const label = plain.data?.caption && [...new Set(captions.get(plain.target))].join(" · ");
    if (label) captions.delete(plain.target);
    const edge = label || plain.id === selectedId ? { ...plain, label, selected: plain.id === selectedId } : plain;
    const old = byId.get(edge.id);
    return old && same(old, edge) ? old : edge;
  });
  return same(edges, shown) ? shown : edges;
}
