/** The ways out of a node. Edges, handles, the layout and renaming all read them from here. */
import type { FlowNode } from "../api/types";
import { assign } from "./objects";

type TargetKey = "next" | "on_error" | "on_give_up" | "not_found" | "on_timeout";

export interface Exit {
  /** Unique within its node. */
  id: string;
  /** `next` leaves from the bottom of a card; each other kind has a row of its own. */
  kind: TargetKey | "branch" | "option";
  /** What the author wrote to tell it from its siblings. */
  text?: string;
  target: string | undefined;
  /** Changes the node in place. */
  leadTo: (target: string | undefined) => void;
}

function exit(holder: Partial<Record<TargetKey, string | null>>, key: TargetKey): Exit {
  return { id: key, kind: key, target: holder[key] ?? undefined, leadTo: (to) => assign(holder, { [key]: to }) };
}

const listed = (kind: Exit["kind"], item: { next?: string | null }, index: number, text?: string | null): Exit => ({
  ...exit(item, "next"),
  id: String(index),
  kind,
  text: text ?? undefined,
});

function sideExits(node: FlowNode): Exit[] {
  switch (node.type) {
    case "condition":
      return (node.branches ?? []).map((branch, index) => listed("branch", branch, index, branch.when));
    case "wait":
      return (node.options ?? []).map((option, index) =>
        listed("option", option, index, option.title || option.intent),
      );
    case "http":
      return [exit(node, "on_error")];
    case "knowledge":
      return [exit(node, "not_found")];
    case "handover":
      return [exit(node, "on_timeout")];
    case "form":
      return [exit(node, "on_give_up")];
    default:
      return [];
  }
}

export const goesOn = (node: FlowNode) =>
  node.type !== "jump" &&
  node.type !== "reask" &&
  !(node.type === "builtin" && node.do === "listen") &&
  !(node.type === "wait" && node.optional);

/** A `next` that an imported node should not have is listed too, so that it can be removed. */
export const exitsOf = (node: FlowNode): Exit[] => [
  ...sideExits(node),
  ...(goesOn(node) || node.next ? [exit(node, "next")] : []),
];

export const findExit = (node: FlowNode | undefined, id: string) => node && exitsOf(node).find((way) => way.id === id);

/** The exit that a node added after this one is joined to. A branch counts once it has its condition. */
export const looseEnd = (node: FlowNode) =>
  exitsOf(node).find(
    ({ kind, text, target }) => !target && (kind === "branch" ? text : kind === "option" || kind === "next"),
  );

/** The exits that have a row on the card. Few forms need theirs, so it shows only when used or wanted. */
export const exitRows = (node: FlowNode, selected = false) =>
  sideExits(node).filter(({ kind, target }) => kind !== "on_give_up" || selected || target);

/** The node that this one returns to. It is drawn, but is no exit: the flow goes on from there. */
export const wayBack = (node: FlowNode) => (node.type === "reask" ? node.form : undefined);
