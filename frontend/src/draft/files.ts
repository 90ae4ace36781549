/** A bot's files as the editor holds them, and how they differ from what the server has. */
import type { Flow, Schemas, Settings } from "../api/types";
import { assign, mapValues, own, same } from "./objects";

export interface Files {
  settings: Settings;
  flows: Record<string, Flow>;
  scripts: Record<string, string>;
}

/** The server's version of each file, by path. A file that it lacks is null or absent. */
export type Versions = Record<string, number | null>;

export const SETTINGS_FILE = "bot.yaml";
export const flowFile = (flow: string) => `flows/${flow}.yaml`;
export const scriptFile = (script: string) => `scripts/${script}`;
export const flowOfFile = (path: string) => /^flows\/(.+)\.yaml$/.exec(path)?.[1];
export const scriptOfFile = (path: string) => /^scripts\/(.+)$/.exec(path)?.[1];

export function filesOf(draft: Schemas["Draft"]): Files {
  return {
    settings: draft.settings.content,
    flows: mapValues(draft.flows, (file) => file.content),
    scripts: mapValues(draft.scripts, (file) => file.content),
  };
}

export function versionsOf(draft: Schemas["Draft"]): Versions {
  const versions: Versions = { [SETTINGS_FILE]: draft.settings.version };
  for (const [flow, file] of Object.entries(draft.flows)) versions[flowFile(flow)] = file.version;
  for (const [script, file] of Object.entries(draft.scripts)) versions[scriptFile(script)] = file.version;
  return versions;
}

function changedKeys<Content>(before: Record<string, Content>, after: Record<string, Content>): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !same(own(before, key), own(after, key)));
}

export function changedFiles(before: Files, after: Files): string[] {
  return [
    ...(same(before.settings, after.settings) ? [] : [SETTINGS_FILE]),
    ...changedKeys(before.flows, after.flows).map(flowFile),
    ...changedKeys(before.scripts, after.scripts).map(scriptFile),
  ];
}

/** Makes one file of `target` what it is in `source`, where it may be absent. */
export function copyFile(target: Files, source: Files, path: string) {
  const flow = flowOfFile(path);
  const script = scriptOfFile(path);
  if (flow) assign(target.flows, { [flow]: own(source.flows, flow) });
  else if (script) assign(target.scripts, { [script]: own(source.scripts, script) });
  else target.settings = source.settings;
}

export function editsBetween(saved: Files, files: Files, versions: Versions): Schemas["Edits"] {
  const editsOf = <Content>(before: Record<string, Content>, after: Record<string, Content>, path: typeof flowFile) =>
    Object.fromEntries(
      changedKeys(before, after).map((key) => [
        key,
        { base: versions[path(key)] ?? null, content: own(after, key) ?? null },
      ]),
    );
  return {
    settings: same(saved.settings, files.settings)
      ? undefined
      : { base: versions[SETTINGS_FILE] ?? 0, content: files.settings },
    flows: editsOf(saved.flows, files.flows, flowFile),
    scripts: editsOf(saved.scripts, files.scripts, scriptFile),
  };
}
