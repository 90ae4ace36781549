/** The room that cards take, and where there is room for more. Heights are estimates, so no card need be drawn. */
import type { Flow, FlowNode, Position } from "../api/types";
import { distinctNodes, nodesOf } from "./graph";
import { CARD_WIDTH, GAP, GRID, heightOf, ORIGIN, positionsOf, snap, START_HEIGHT, startPosition } from "./layout";

export interface Box extends Position {
  width: number;
  height: number;
}

export const boxOf = (node: FlowNode, at = node.position ?? ORIGIN): Box => ({
  ...at,
  width: CARD_WIDTH,
  height: heightOf(node),
});

export function boxesOf(flow: Flow): Map<string, Box> {
  const positions = positionsOf(flow);
  return new Map(distinctNodes(flow).map((node) => [node.id, boxOf(node, positions.get(node.id))]));
}

export const startBox = (flow: Flow): Box => ({
  ...startPosition(flow, positionsOf(flow)),
  width: CARD_WIDTH,
  height: START_HEIGHT,
});

export function around(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

export const boundsOf = (flow: Flow) => around([startBox(flow), ...boxesOf(flow).values()]);

export const overlap = (a: Box, b: Box, margin = GRID) =>
  a.x < b.x + b.width + margin &&
  b.x < a.x + a.width + margin &&
  a.y < b.y + b.height + margin &&
  b.y < a.y + a.height + margin;

/** The first place from the box rightwards where it covers no card. */
export function freeSpot(flow: Flow, box: Box): Position {
  const taken = [...boxesOf(flow).values()];
  const spot = { ...box };
  while (taken.some((other) => overlap(other, spot))) spot.x += CARD_WIDTH + GAP;
  return { x: spot.x, y: spot.y };
}

/** A free place below the given node, or else the last. */
export function spotBelow(flow: Flow, added: FlowNode, node: string | undefined): Position {
  const anchor = boxesOf(flow).get(node ?? nodesOf(flow).at(-1)?.id ?? "");
  return anchor ? freeSpot(flow, boxOf(added, { x: anchor.x, y: snap(anchor.y + anchor.height + GAP) })) : ORIGIN;
}

/** Moves down all that lies at this height or below, so that the added node fits there. */
export function makeRoom(flow: Flow, added: FlowNode, y: number) {
  for (const { position } of nodesOf(flow)) {
    if (position && position.y >= y) position.y += snap(heightOf(added) + GAP);
  }
}

/** The node that an arrow key leads to. One that lies straight ahead wins over a nearer one to the side. */
export function neighbour(flow: Flow, id: string, way: Position): string | undefined {
  const positions = positionsOf(flow);
  const from = positions.get(id) ?? ORIGIN;
  const ahead = [...positions].flatMap(([other, { x, y }]) => {
    const along = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
    return along > 0 ? [{ other, distance: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.other;
}
