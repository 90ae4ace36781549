/** A flow as a graph. The functions that change one do so in place, inside the store's `edit`. */
import type { Flow, FlowNode } from "../api/types";
import { exitsOf, findExit } from "./exits";
import { moveItem } from "./objects";

export const nodesOf = (flow: Flow): FlowNode[] => flow.nodes ?? [];
export const findNode = (flow: Flow, id: string | undefined) => nodesOf(flow).find((node) => node.id === id);
export const formsOf = (flow: Flow) => nodesOf(flow).filter((node) => node.type === "form");

export function connect(flow: Flow, source: string, exit: string, target: string | undefined) {
  findExit(findNode(flow, source), exit)?.leadTo(target);
}

export function makeEntry(flow: Flow, id: string) {
  const index = nodesOf(flow).findIndex((node) => node.id === id);
  if (index > 0) moveItem(nodesOf(flow), index, 0);
}

function redirect(flow: Flow, from: string, to: string | undefined) {
  for (const exit of nodesOf(flow).flatMap(exitsOf)) {
    if (exit.target === from) exit.leadTo(to);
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
