/** Switching scripts on and off, and changing their mode. Nothing here ever discards code. */
import type { Catalog, LlmNode, Mode, ScriptSwitch } from "../api/types";
import type { Files } from "./files";
import { assign, freeName, own } from "./objects";

export type ScriptKind =
  Mode | "agent" | "form_validator" | "field_validator" | "action" | "extractor" | "choices" | "required_fields";

/** Creates a script from its kind's starter and returns its path. `owner` names the node, and the field if any. */
export type CreateScript = (kind: ScriptKind, ...owner: string[]) => string;

const SUFFIXES: Record<ScriptKind, string> = {
  form_validator: "validator",
  field_validator: "validator",
  action: "",
  agent: "agent",
  extractor: "extractor",
  choices: "choices",
  required_fields: "required_fields",
  default: "processor",
  stream: "stream",
  advanced_stream: "advanced_stream",
};

function plainName(words: string[]): string {
  const unaccented = words.filter(Boolean).join("_").normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented.replace(/\W+/g, "_").slice(0, 80) || "script";
}

/** Letter case does not count, since a bot may be exported to a file system that ignores it. */
export const hasName = (record: object, name: string) =>
  Object.keys(record).some((key) => key.toLowerCase() === name.toLowerCase());

export function scriptCreator(files: Files, catalog: Catalog, flow: string): CreateScript {
  return (kind, ...owner) => {
    const stem = `${plainName([flow])}/${plainName([...owner, SUFFIXES[kind]])}`;
    const path = `${freeName(stem, (name) => hasName(files.scripts, `${name}.py`))}.py`;
    files.scripts[path] = own(catalog.starters, kind) ?? "";
    return path;
  };
}

/** The setting after its switch is flipped. Only the first switching on creates a script. */
export function switched<Setting extends ScriptSwitch>(
  setting: Setting | null | undefined,
  active: boolean,
  create: () => string,
): Setting | ScriptSwitch {
  return setting ? { ...setting, active } : { script: create(), active };
}

export function changeMode(node: LlmNode, mode: Mode, create: CreateScript) {
  const setting = node.post_processing;
  if (!setting) return;
  const byMode: Partial<Record<Mode, string>> = { ...setting.other_modes, [setting.mode ?? "default"]: setting.script };
  const script = byMode[mode] ?? create(mode);
  assign(byMode, { [mode]: undefined });
  assign(setting, { mode, script, other_modes: byMode });
}
