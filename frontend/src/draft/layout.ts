/** Where the cards of a flow are drawn. Flows run from top to bottom. */
import { Graph, layout } from "@dagrejs/dagre";
import type { Flow, FlowNode, Position } from "../api/types";
import { exitRows, exitsOf } from "./exits";
import { distinctNodes, nodesOf } from "./graph";
import { activeScripts } from "./scriptUses";

export const GRID = 8;
export const CARD_WIDTH = 224;
export const MAX_LISTED_FIELDS = 5;
export const START_HEIGHT = 72;
const ROW = 28;
export const GAP = 40;
export const ORIGIN = { x: 0, y: 0 };

export type Positions = Map<string, Position>;

export const snap = (value: number) => Math.round(value / GRID) * GRID;

/** An estimate, since the layout comes before any card is measured. It leaves room for the card to be selected. */
export function heightOf(node: FlowNode): number {
  return 44 + summaryHeight(node) + ROW * (exitRows(node, true).length + Math.min(activeScripts(node).length, 1));
}

function summaryHeight(node: FlowNode): number {
  const list = (items: unknown[] = []) => 22 * Math.min(items.length, MAX_LISTED_FIELDS + 1);
  switch (node.type) {
    case "form":
      return list(node.fields);
    case "set":
      return list(node.slots);
    case "condition":
      return ROW;
    case "wait":
      return ROW + (node.text ? 40 : 0);
    case "response":
      return 40 + (node.buttons?.length || node.response ? ROW : 0);
    default:
      return 20;
  }
}

export function arrange(nodes: FlowNode[], left = 0): Positions {
  const graph = new Graph<object, { width: number; height: number; x?: number; y?: number }, object>();
  graph.setGraph({ ranksep: GAP, nodesep: GAP, rankalign: "top" });
  // Keyed by index, because dagre keeps its keys in plain objects.
  const keys = new Map(nodes.map((node, index) => [node.id, `n${index}`]));
  nodes.forEach((node, index) => graph.setNode(`n${index}`, { width: CARD_WIDTH, height: heightOf(node) }));
  nodes.forEach((node, index) => {
    for (const { target: next } of exitsOf(node)) {
      const target = next && keys.get(next);
      if (target) graph.setEdge(`n${index}`, target, {});
    }
  });
  layout(graph);
  return new Map(
    nodes.map((node, index) => {
      const { x = 0, y = 0, width, height } = graph.node(`n${index}`);
      return [node.id, { x: snap(left + x - width / 2), y: snap(y - height / 2) }];
    }),
  );
}

let lastArranged: { shape: string; positions: Positions } | undefined;

/** Typing into a node seldom changes the graph's shape, and arranging a large one is slow. */
function arrangeOnce(nodes: FlowNode[], left: number): Positions {
  const outline = (node: FlowNode) => [node.id, heightOf(node), exitsOf(node).map((exit) => exit.target)];
  const shape = JSON.stringify([left, nodes.map(outline)]);
  if (lastArranged?.shape !== shape) lastArranged = { shape, positions: arrange(nodes, left) };
  return lastArranged.positions;
}

/** Saved positions, with the nodes that have none arranged beside them. */
export function positionsOf(flow: Flow): Positions {
  const nodes = distinctNodes(flow);
  const placed: Positions = new Map(nodes.flatMap((node) => (node.position ? [[node.id, node.position]] : [])));
  const loose = nodes.filter((node) => !node.position);
  if (!loose.length) return placed;
  const left = Math.max(0, ...[...placed.values()].map(({ x }) => x + CARD_WIDTH + GAP));
  return new Map([...placed, ...arrangeOnce(loose, left)]);
}

export function place(flow: Flow, positions: Positions) {
  for (const node of distinctNodes(flow)) {
    const position = positions.get(node.id);
    if (position) node.position = { x: Math.round(position.x), y: Math.round(position.y) };
  }
}

/** The start card has no saved position: it sits above the entry node and all else in that column. */
export function startPosition(flow: Flow, positions: Positions): Position {
  const entry = positions.get(nodesOf(flow)[0]?.id ?? "") ?? ORIGIN;
  const column = [...positions.values()].filter(({ x }) => Math.abs(x - entry.x) < CARD_WIDTH);
  return { x: entry.x, y: Math.min(entry.y, ...column.map(({ y }) => y)) - START_HEIGHT - GAP };
}
