/** Creating, switching, moving and removing scripts. Only `removeScript` discards code. */
import type { Catalog, LlmNode, Mode, Schemas, ScriptSwitch } from "../api/types";
import type { Files } from "./files";
import { assign, freeName, own } from "./objects";
import { usesOfScript } from "./scriptUses";

export type ScriptKind = Schemas["Role"]["kind"];
export type ScriptImport = Schemas["ScriptImport"];

export const AGENT_FOLDER = "agents/post_processing/";
const AGENT_SCRIPT = `${AGENT_FOLDER}agent.py`;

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

export const freePath = (scripts: Files["scripts"], stem: string) =>
  `${freeName(stem, (name) => hasName(scripts, `${name}.py`))}.py`;

export function scriptCreator(files: Files, catalog: Catalog, flow: string): CreateScript {
  return (kind, ...owner) => {
    const stem = `${plainName([flow])}/${plainName([...owner, SUFFIXES[kind]])}`;
    const path = freePath(files.scripts, stem);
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

/** By default the agent is the script that it was before. One that does not exist starts from the starter. */
export function switchAgent(files: Files, catalog: Catalog, active: boolean, chosen?: string) {
  const script = chosen ?? files.settings.post_processing_agent?.script ?? AGENT_SCRIPT;
  if (active && own(files.scripts, script) === undefined) files.scripts[script] = own(catalog.starters, "agent") ?? "";
  files.settings.post_processing_agent = { script, active };
}

/** All that names the script follows, and so does each of `imports` that can. */
export function moveScript(files: Files, from: string, to: string, imports: ScriptImport[]) {
  // From the bottom up, since a statement may gain or lose lines.
  for (const { script, line, code, becomes } of [...imports].reverse()) {
    const lines = own(files.scripts, script)?.split("\n");
    if (!lines || becomes === null) continue;
    const rest = lines.splice(line - 1).join("\n");
    files.scripts[script] = [...lines, rest.replace(code, () => becomes)].join("\n");
  }
  for (const use of usesOfScript(files, from)) use.point(to);
  assign(files.scripts, { [to]: own(files.scripts, from), [from]: undefined });
}

/** A use that is switched on stays, and shows as a problem: a bot must not lose a check unnoticed. */
export function removeScript(files: Files, script: string) {
  for (const use of usesOfScript(files, script)) if (use.state !== "on") use.point(undefined);
  assign(files.scripts, { [script]: undefined });
}
