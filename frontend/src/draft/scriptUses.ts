/** Which scripts a node or a slot runs. */
import type { FlowNode, FormField, ScriptSwitch } from "../api/types";

export const isOn = (setting: ScriptSwitch | null | undefined): setting is ScriptSwitch =>
  !!setting && setting.active !== false;

export type ScriptRole = "formValidator" | "fieldValidator" | "postProcessor" | "hook";
type Use = [role: ScriptRole, script: string | null | undefined | false];

const ifOn = (setting: ScriptSwitch | null | undefined) => isOn(setting) && setting.script;

const usesOfSlot = (slot: FormField): Use[] => [
  ["fieldValidator", ifOn(slot.validator)],
  ["hook", slot.ask_script],
  ["hook", slot.choices_from?.script],
  ...(slot.mappings ?? []).map(({ source, script }): Use => ["hook", source === "script" && script]),
];

function usesOf(node: FlowNode): Use[] {
  const processing: Use = ["postProcessor", "post_processing" in node && ifOn(node.post_processing)];
  if (node.type !== "form") return [processing];
  return [
    ["formValidator", ifOn(node.validator)],
    ...(node.fields ?? []).flatMap(usesOfSlot),
    ["hook", node.required_fields_script],
    processing,
  ];
}

const scriptsIn = (uses: Use[]) => uses.flatMap(([, script]) => script || []);

/** The roles in which the node has a script switched on. */
export const activeScripts = (node: FlowNode) => [
  ...new Set(usesOf(node).flatMap(([role, script]) => (script ? [role] : []))),
];

export const scriptsOfSlot = (slot: FormField) => scriptsIn(usesOfSlot(slot));

export const scriptsRunBy = (node: FlowNode) => [
  ...(node.type === "action" ? [node.script] : []),
  ...scriptsIn(usesOf(node)),
];
