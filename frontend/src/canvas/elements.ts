/** A flow as xyflow's nodes and edges. They are views: nothing in them is saved. */
import { MarkerType, type Edge, type Node } from "@xyflow/react";
import { t } from "i18next";
import type { Flow, FlowNode } from "../api/types";
import { exitsOf, wayBack } from "../draft/exits";
import { nodesOf } from "../draft/graph";
import { CARD_WIDTH, startPosition, type Positions } from "../draft/layout";
import { kindOf } from "../draft/nodes";
import { same } from "../draft/objects";

export type StepCard = Node<{ flowId: string; node: FlowNode }, "step">;
export type StartCard = Node<{ flowId: string; trigger: Flow["trigger"] }, "start">;
export type Card = StepCard | StartCard;

export const START = "start";
export const BACK = "back";

// The prefix keeps an author's ids apart from the start card's.
export const cardId = (node: string) => `node:${node}`;
export const nodeIdOf = (card: string) => (card === START ? undefined : card.slice(cardId("").length));

export function cardsOf(flowId: string, flow: Flow, positions: Positions, selected: string | undefined): Card[] {
  const start: StartCard = {
    id: START,
    type: "start",
    data: { flowId, trigger: flow.trigger },
    position: startPosition(flow, positions),
    width: CARD_WIDTH,
    draggable: false,
    selected: false,
    ariaLabel: t("canvas.start"),
  };
  const steps = nodesOf(flow).map((node): StepCard => ({
    id: cardId(node.id),
    type: "step",
    data: { flowId, node },
    position: positions.get(node.id) ?? { x: 0, y: 0 },
    width: CARD_WIDTH,
    selected: node.id === selected,
    ariaLabel: `${t(`kinds.${kindOf(node)}`)} ${node.id}`,
  }));
  return [start, ...steps];
}

/** Keeps what xyflow has measured, and the identity of unchanged cards, so that only changed ones are drawn again. */
export function reconcile(shown: Card[], wanted: Card[]): Card[] {
  const byId = new Map(shown.map((card) => [card.id, card]));
  return wanted.map((card) => {
    const old = byId.get(card.id);
    if (!old) return card;
    const merged = { ...old, ...card, position: old.dragging ? old.position : card.position };
    return same(old, merged) ? old : merged;
  });
}

function wire(source: string, exit: string, target: string, sourceName: string): Edge {
  return {
    id: `${source}/${exit}`,
    source,
    sourceHandle: exit,
    target: cardId(target),
    reconnectable: "target",
    selectable: source !== START,
    markerEnd: { type: MarkerType.ArrowClosed, width: 14, height: 14 },
    ariaLabel: t("canvas.edge", { source: sourceName, target }),
  };
}

const wireBack = (source: string, target: string): Edge => ({
  ...wire(cardId(source), BACK, target, source),
  reconnectable: false,
  selectable: false,
  focusable: false,
  style: { strokeDasharray: "4 4" },
  ariaLabel: t("canvas.wayBack", { source, target }),
});

export function edgesOf(flow: Flow): Edge[] {
  const nodes = nodesOf(flow);
  const ids = new Set(nodes.map((node) => node.id));
  const links = nodes.flatMap((node) => {
    const back = wayBack(node);
    const onward = exitsOf(node).flatMap(({ id, target }) =>
      target && ids.has(target) ? [wire(cardId(node.id), id, target, node.id)] : [],
    );
    return back && ids.has(back) ? [...onward, wireBack(node.id, back)] : onward;
  });
  return nodes[0] ? [wire(START, "next", nodes[0].id, t("canvas.start")), ...links] : links;
}
