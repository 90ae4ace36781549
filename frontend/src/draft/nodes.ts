import type { Flow, FlowNode, FormField, ResponseNode, ScriptSwitch } from "../api/types";
import { findNode } from "./graph";
import { assign, freeName } from "./objects";

/** What authors see as node types: a response with a prompt is a kind of its own. */
export const NODE_KINDS = ["text", "llm", "form", "action", "condition"] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export function kindOf(node: FlowNode): NodeKind {
  if (node.type !== "response") return node.type;
  return typeof node.prompt === "string" ? "llm" : "text";
}

export function newField(others: FormField[]): FormField {
  return { name: freeName("field", (name) => others.some((field) => field.name === name)) };
}

export function newNode(flow: Flow, kind: NodeKind, createAction: (id: string) => string): FlowNode {
  const id = freeName(kind, (name) => findNode(flow, name) !== undefined);
  switch (kind) {
    case "text":
      return { id, type: "response", text: "" };
    case "llm":
      return { id, type: "response", prompt: "" };
    case "form":
      return { id, type: "form", fields: [newField([])] };
    case "action":
      return { id, type: "action", script: createAction(id) };
    case "condition":
      return { id, type: "condition", branches: [{ when: "" }] };
  }
}

/** Turns a text response into an LLM response or back, keeping what was typed and any script. */
export function setWrittenByModel(node: ResponseNode, byModel: boolean) {
  const typed = node.prompt ?? node.text ?? "";
  assign(node, { text: byModel ? undefined : typed, prompt: byModel ? typed : undefined });
  if (!byModel && node.post_processing) node.post_processing.active = false;
}

export const isOn = (setting: ScriptSwitch | null | undefined): setting is ScriptSwitch =>
  !!setting && setting.active !== false;

export type ScriptRole = "formValidator" | "fieldValidator" | "postProcessor";

function switchesOf(node: FlowNode): [ScriptRole, ScriptSwitch | null | undefined][] {
  if (node.type === "response") return [["postProcessor", node.post_processing]];
  if (node.type !== "form") return [];
  return [
    ["formValidator", node.validator],
    ...(node.fields ?? []).map((field): [ScriptRole, FormField["validator"]] => ["fieldValidator", field.validator]),
    ["postProcessor", node.post_processing],
  ];
}

/** The roles in which the node has a script switched on. */
export function activeScripts(node: FlowNode): ScriptRole[] {
  return [...new Set(switchesOf(node).flatMap(([role, setting]) => (isOn(setting) ? [role] : [])))];
}

/** The scripts that run when the node does. */
export function scriptsRunBy(node: FlowNode): string[] {
  if (node.type === "action") return [node.script];
  return switchesOf(node).flatMap(([, setting]) => (isOn(setting) ? [setting.script] : []));
}
