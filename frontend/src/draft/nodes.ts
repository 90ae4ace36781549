import type { Flow, FlowNode, FormNode, ResponseNode } from "../api/types";
import { findNode, formsOf } from "./graph";
import { assign, freeName } from "./objects";
import { newNamed } from "./slots";

/** What authors see as node types, as the palette groups them. A response with a prompt is a kind of its own. */
const NODE_GROUPS = {
  talk: ["text", "llm", "knowledge", "form", "wait", "reask", "handover"],
  work: ["action", "server_action", "set", "http"],
  steer: ["condition", "call", "jump", "builtin"],
} as const;
export const GROUPS = ["talk", "work", "steer"] as const;
export type NodeKind = (typeof NODE_GROUPS)[keyof typeof NODE_GROUPS][number];
export const NODE_KINDS: NodeKind[] = Object.values(NODE_GROUPS).flat();

/** Most bots have no action server, and their authors need not know of one. */
export const kindsIn = (group: keyof typeof NODE_GROUPS, hasServer: boolean): NodeKind[] =>
  NODE_GROUPS[group].filter((kind) => hasServer || kind !== "server_action");

export function kindOf(node: FlowNode): NodeKind {
  if (node.type !== "response") return node.type;
  return typeof node.prompt === "string" ? "llm" : "text";
}

export const firstFieldOf = (form: FormNode | undefined) => ({
  form: form?.id ?? "",
  field: form?.fields?.[0]?.name ?? "",
});

export function newNode(flow: Flow, kind: NodeKind, createAction: (id: string) => string): FlowNode {
  const id = freeName(kind, (name) => findNode(flow, name) !== undefined);
  switch (kind) {
    case "text":
      return { id, type: "response", text: "" };
    case "llm":
      return { id, type: "response", prompt: "" };
    case "knowledge":
    case "handover":
      return { id, type: kind };
    case "form":
      return { id, type: kind, fields: [newNamed("field", [])] };
    case "action":
      return { id, type: kind, script: createAction(id) };
    case "server_action":
      return { id, type: kind, action: "" };
    case "condition":
      return { id, type: kind, branches: [{ when: "" }] };
    case "set":
      return { id, type: kind, slots: [{ name: "" }] };
    case "wait":
      return { id, type: kind, options: [{}] };
    case "http":
      return { id, type: kind, url: "" };
    case "call":
    case "jump":
      return { id, type: kind, flow: "" };
    case "reask":
      return { id, type: kind, ...firstFieldOf(formsOf(flow).at(-1)) };
    case "builtin":
      return { id, type: kind, do: "listen" };
  }
}

/** The key that says what a response node sends. */
export type Wording = "text" | "prompt" | "response";

export const wordingOf = (node: ResponseNode): Wording =>
  (["prompt", "response"] as const).find((key) => typeof node[key] === "string") ?? "text";

/** Any script stays, though only what the model writes is post-processed. */
export function setWording(node: ResponseNode, key: Wording, value: string, postProcessed: boolean) {
  assign(node, { text: undefined, prompt: undefined, response: undefined, [key]: value });
  if (node.post_processing) node.post_processing.active = key === "prompt" && postProcessed;
}
