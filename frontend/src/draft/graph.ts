/** A flow as a graph. The functions that change one do so in place, inside the store's `edit`. */
import type { Flow, FlowNode } from "../api/types";
import { assign, moveItem } from "./objects";

/** A way out of a node: its `next`, or the branch with this index. */
export type Exit = "next" | number;

interface Link {
  next?: string | null;
}

export const nodesOf = (flow: Flow): FlowNode[] => flow.nodes ?? [];
export const findNode = (flow: Flow, id: string | undefined) => nodesOf(flow).find((node) => node.id === id);

export function exitsOf(node: FlowNode): [Exit, Link][] {
  const branches = node.type === "condition" ? (node.branches ?? []) : [];
  return [...branches.entries(), ["next", node]];
}

export function connect(flow: Flow, source: string, exit: Exit, target: string | undefined) {
  const node = findNode(flow, source);
  const link = node && new Map(exitsOf(node)).get(exit);
  if (link) assign(link, { next: target });
}

export function makeEntry(flow: Flow, id: string) {
  const index = nodesOf(flow).findIndex((node) => node.id === id);
  if (index > 0) moveItem(nodesOf(flow), index, 0);
}

function redirect(flow: Flow, from: string, to: string | undefined) {
  for (const [, link] of nodesOf(flow).flatMap(exitsOf)) {
    if (link.next === from) assign(link, { next: to });
  }
}

export function renameNode(flow: Flow, from: string, to: string) {
  const node = findNode(flow, from);
  if (!node) return;
  node.id = to;
  redirect(flow, from, to);
}

export function removeNode(flow: Flow, id: string) {
  const [entry] = nodesOf(flow);
  flow.nodes = nodesOf(flow).filter((node) => node.id !== id);
  if (entry?.id === id && entry.next) makeEntry(flow, entry.next);
  redirect(flow, id, undefined);
}
