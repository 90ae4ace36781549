/** Applies the server's changes to texts. Each is made only where the text is still the one that the server saw. */
import type { Flow, Problem, Schemas } from "../api/types";
import { changedFiles, contentOf, flowOfFile, scriptOfFile, type Files } from "./files";
import { findNode, nodesOf } from "./graph";
import { own } from "./objects";

type Change = Schemas["TextChange"];
export type Place = Omit<Problem, "message">;
type Holder = Record<string, unknown>;

const isHolder = (value: unknown): value is Holder => !!value && typeof value === "object";

/** The object that holds what a change is about, and its key there. */
function spotOf(files: Files, { file, node, location = [] }: Change): [Holder | undefined, string] {
  const script = scriptOfFile(file);
  if (script) return [files.scripts, script];
  let holder: unknown = contentOf(files, file);
  if (holder && typeof node === "string") holder = findNode(holder, node);
  for (const key of location.slice(0, -1)) holder = isHolder(holder) && own(holder, String(key));
  return [isHolder(holder) ? holder : undefined, String(location.at(-1))];
}

export function fits(files: Files, change: Change): boolean {
  const [holder, key] = spotOf(files, change);
  const value = holder && own(holder, key);
  if (!change.of_key) return value === change.before;
  return isHolder(value) && Object.hasOwn(value, change.before) && !Object.hasOwn(value, change.after);
}

export function applyChange(files: Files, change: Change) {
  const [holder, key] = spotOf(files, change);
  if (!holder || !fits(files, change)) return;
  const renamed = ([name, value]: [string, unknown]) => [name === change.before ? change.after : name, value] as const;
  holder[key] = change.of_key ? Object.fromEntries(Object.entries(holder[key] as Holder).map(renamed)) : change.after;
}

/** The nodes that an edit changed, and the files that it changed otherwise. What it made or removed does not count. */
export function changedPlaces(before: Files, after: Files): Place[] {
  return changedFiles(before, after).flatMap((file) => {
    const [old, present] = [contentOf(before, file), contentOf(after, file)];
    if (old === undefined || present === undefined) return [];
    if (!flowOfFile(file)) return [{ file }];
    const untouched = new Set(nodesOf(old as Flow));
    const nodes = nodesOf(present as Flow).flatMap((node) => (untouched.has(node) ? [] : [{ file, node: node.id }]));
    return (old as Flow).trigger === (present as Flow).trigger ? nodes : [{ file, location: ["trigger"] }, ...nodes];
  });
}
