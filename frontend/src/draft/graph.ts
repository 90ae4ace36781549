/** A flow as a graph. The functions that change one do so in place, inside the store's `edit`. */
import type { Flow, FlowNode } from "../api/types";
import { exitsOf, findExit } from "./exits";
import { moveItem } from "./objects";

export const nodesOf = (flow: Flow): FlowNode[] => flow.nodes ?? [];
export const findNode = (flow: Flow, id: string | undefined) => nodesOf(flow).find((node) => node.id === id);
export const formsOf = (flow: Flow) => nodesOf(flow).filter((node) => node.type === "form");

/** An imported flow may have an id twice. The first node stands for it, until that is renamed or deleted. */
export function distinctNodes(flow: Flow): FlowNode[] {
  const seen = new Set<string>();
  return nodesOf(flow).filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** Where an edge begins. Without a node that is the flow's start, whose edge leads to the entry. */
export interface Outlet {
  node: string | undefined;
  exit: string;
}

export const targetOf = (flow: Flow, { node, exit }: Outlet) =>
  node === undefined ? nodesOf(flow)[0]?.id : findExit(findNode(flow, node), exit)?.target;

export function connect(flow: Flow, { node, exit }: Outlet, target: string | undefined) {
  if (node !== undefined) findExit(findNode(flow, node), exit)?.leadTo(target);
  else if (target !== undefined) makeEntry(flow, target);
}

export function makeEntry(flow: Flow, id: string) {
  const index = nodesOf(flow).findIndex((node) => node.id === id);
  if (index > 0) moveItem(nodesOf(flow), index, 0);
}

export function renameNode(flow: Flow, from: string, to: string) {
  const node = findNode(flow, from);
  if (!node) return;
  node.id = to;
  for (const exit of nodesOf(flow).flatMap(exitsOf)) {
    if (exit.target === from) exit.leadTo(to);
  }
}

export function removeNodes(flow: Flow, ids: string[]) {
  const removed = new Set(ids);
  const passed = new Set<FlowNode>();
  let entry = nodesOf(flow)[0];
  while (entry && removed.has(entry.id) && !passed.has(entry)) {
    passed.add(entry);
    entry = findNode(flow, entry.next ?? undefined);
  }
  const drawn = new Set(distinctNodes(flow));
  flow.nodes = nodesOf(flow).filter((node) => !removed.has(node.id) || !drawn.has(node));
  for (const { id } of flow.nodes) removed.delete(id);
  if (entry) makeEntry(flow, entry.id);
  for (const exit of flow.nodes.flatMap(exitsOf)) {
    if (exit.target !== undefined && removed.has(exit.target)) exit.leadTo(undefined);
  }
}

/** The id that a node has after an edit, an undo or a redo that renamed it. */
export function renamedTo(before: Flow, after: Flow, id: string): string | undefined {
  if (findNode(after, id) || nodesOf(before).length !== nodesOf(after).length) return undefined;
  const index = nodesOf(before).findIndex((node) => node.id === id);
  const successor = nodesOf(after)[index];
  const isNew = successor && !findNode(before, successor.id);
  return isNew && successor.type === nodesOf(before)[index]?.type ? successor.id : undefined;
}
