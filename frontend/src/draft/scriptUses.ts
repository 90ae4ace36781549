/** Where a bot names its scripts. */
import type { FlowNode, FormField, Mode, ScriptSwitch } from "../api/types";
import type { Files } from "./files";
import { nodesOf } from "./graph";
import { assign } from "./objects";
import type { ScriptKind } from "./scripts";

export const isOn = (setting: ScriptSwitch | null | undefined): setting is ScriptSwitch =>
  !!setting && setting.active !== false;

export interface ScriptUse {
  script: string;
  kind: ScriptKind;
  /** `otherMode`: the node keeps it for a mode that is not chosen. */
  state: "on" | "off" | "otherMode";
  /** Both are absent in the bot's settings. */
  flow?: string;
  node?: string;
  /** Of the node, or a slot of the settings. */
  field?: string;
  /** Inside an edit, names another script there, or none. */
  point: (to: string | undefined) => void;
}

function named<Holder extends object>(holder: Holder | null | undefined, key: keyof Holder, kind: ScriptKind) {
  const script = holder?.[key];
  if (!holder || typeof script !== "string") return [];
  const use: ScriptUse = { script, kind, state: "on", point: (to) => assign<object>(holder, { [key]: to }) };
  return [use];
}

function switchable<Key extends string>(holder: { [_ in Key]?: ScriptSwitch | null }, key: Key, kind: ScriptKind) {
  const setting = holder[key];
  if (!setting) return [];
  const point = (to?: string) => (to ? assign(setting, { script: to }) : assign<object>(holder, { [key]: undefined }));
  const use: ScriptUse = { script: setting.script, kind, state: isOn(setting) ? "on" : "off", point };
  return [use];
}

function usesOfSlot(slot: FormField): ScriptUse[] {
  const extractors = (slot.mappings ?? []).flatMap((mapping) =>
    named(mapping, "script", "extractor").map((use): ScriptUse => {
      return mapping.source === "script" ? use : { ...use, state: "off" };
    }),
  );
  return [
    ...switchable(slot, "validator", "field_validator"),
    ...named(slot, "ask_script", "action"),
    ...named(slot.choices_from, "script", "choices"),
    ...extractors,
  ].map((use) => ({ ...use, field: slot.name }));
}

function postProcessorsOf(node: FlowNode): ScriptUse[] {
  if (!("post_processing" in node && node.post_processing)) return [];
  const { mode = "default", other_modes: kept = {} } = node.post_processing;
  const others = (Object.keys(kept) as Mode[]).flatMap((other) => named(kept, other, other));
  return [
    ...switchable(node, "post_processing", mode),
    ...others.map((use) => ({ ...use, state: "otherMode" as const })),
  ];
}

function usesOf(node: FlowNode): ScriptUse[] {
  if (node.type === "action") return [...named(node, "script", "action"), ...postProcessorsOf(node)];
  if (node.type !== "form") return postProcessorsOf(node);
  return [
    ...switchable(node, "validator", "form_validator"),
    ...(node.fields ?? []).flatMap(usesOfSlot),
    ...named(node, "required_fields_script", "required_fields"),
    ...postProcessorsOf(node),
  ];
}

export function usesOfScript({ flows, settings }: Pick<Files, "flows" | "settings">, script: string): ScriptUse[] {
  const inFlows = Object.entries(flows).flatMap(([flow, content]) =>
    nodesOf(content).flatMap((node) => usesOf(node).map((use) => ({ ...use, flow, node: node.id }))),
  );
  return [
    ...switchable(settings, "post_processing_agent", "agent"),
    ...inFlows,
    ...(settings.slots ?? []).flatMap(usesOfSlot),
  ].filter((use) => use.script === script);
}

const running = (uses: ScriptUse[]) => uses.filter((use) => use.state === "on");

export type ScriptRole = "formValidator" | "fieldValidator" | "postProcessor" | "hook";

const ROLES: Partial<Record<ScriptKind, ScriptRole>> = {
  form_validator: "formValidator",
  field_validator: "fieldValidator",
  default: "postProcessor",
  stream: "postProcessor",
  advanced_stream: "postProcessor",
};

/** The roles in which the node has a script switched on. An action node's own script has none. */
export function activeScripts(node: FlowNode): ScriptRole[] {
  const uses = running(node.type === "action" ? postProcessorsOf(node) : usesOf(node));
  return [...new Set(uses.map(({ kind }) => ROLES[kind] ?? "hook"))];
}

export const scriptsOfSlot = (slot: FormField) => running(usesOfSlot(slot)).map(({ script }) => script);

export const scriptsRunBy = (node: FlowNode) => running(usesOf(node)).map(({ script }) => script);
