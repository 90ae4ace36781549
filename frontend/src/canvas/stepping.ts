/** Going from node to node, and moving nodes, by keys. */
import type { Position } from "../api/types";
import { distinctNodes, nodesOf } from "../draft/graph";
import { GRID, positionsOf } from "../draft/layout";
import { neighbour } from "../draft/space";
import type { CanvasControl } from "./control";

const STEP = 2 * GRID;

const wayOf = (arrow: string): Position => ({
  x: Number(arrow === "ArrowRight") - Number(arrow === "ArrowLeft"),
  y: Number(arrow === "ArrowDown") - Number(arrow === "ArrowUp"),
});

/** With nothing selected, any arrow leads to the entry. */
export function step({ flow, nodes, edge, edits, view }: CanvasControl, arrow: string, kept: string[] = []) {
  const from = nodes.at(-1) ?? edge?.node;
  const next = from === undefined ? nodesOf(flow)[0]?.id : neighbour(flow, from, wayOf(arrow));
  if (next === undefined) return;
  edits.select([...kept.filter((id) => id !== next), next]);
  view.reveal([next]);
}

/** This order reaches every node, even one that lies under another. */
export function stepInFile({ flow, nodes, edits }: CanvasControl, by: 1 | -1) {
  const ids = distinctNodes(flow).map(({ id }) => id);
  const index = ids.findIndex((id) => id === nodes.at(-1));
  const next = ids.at(index < 0 ? 0 : (index + by) % ids.length);
  if (next !== undefined) edits.select([next]);
}

function selectedPositions({ flow, nodes }: CanvasControl) {
  const chosen = new Set(nodes);
  return [...positionsOf(flow)].filter(([id]) => chosen.has(id));
}

export function nudge(canvas: CanvasControl, arrow: string) {
  const way = wayOf(arrow);
  const moved = selectedPositions(canvas).map(
    ([id, { x, y }]) => [id, { x: x + way.x * STEP, y: y + way.y * STEP }] as const,
  );
  canvas.edits.move(new Map(moved), `nudge ${canvas.nodes.join()}`);
  canvas.view.reveal(canvas.nodes.slice(-1));
}

export function align(canvas: CanvasControl, axis: keyof Position) {
  const positions = selectedPositions(canvas);
  const least = Math.min(...positions.map(([, position]) => position[axis]));
  canvas.edits.move(new Map(positions.map(([id, position]) => [id, { ...position, [axis]: least }])));
}
