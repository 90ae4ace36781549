/** A bot's files as the editor holds them, and how they differ from what the server has. */
import type { Flow, Schemas, Settings, TestDocument } from "../api/types";
import { assign, changedKeys, mapValues, own, same } from "./objects";

export interface Files {
  settings: Settings;
  flows: Record<string, Flow>;
  scripts: Record<string, string>;
  tests: Record<string, TestDocument>;
}

export type Content = Settings | Flow | TestDocument | string;

/** The server's version of each file, by path. A file that it lacks is null or absent. */
export type Versions = Record<string, number | null>;

export const SETTINGS_FILE = "bot.yaml";
export const flowFile = (flow: string) => `flows/${flow}.yaml`;
export const scriptFile = (script: string) => `scripts/${script}`;
export const testFile = (test: string) => `tests/${test}.yaml`;
export const knowledgeFile = (name: string) => `knowledge/${name}`;
export const knowledgeOfFile = (path: string) => /^knowledge\/(.+)$/.exec(path)?.[1];
export const flowOfFile = (path: string) => /^flows\/(.+)\.yaml$/.exec(path)?.[1];
export const scriptOfFile = (path: string) => /^scripts\/(.+)$/.exec(path)?.[1];
export const testOfFile = (path: string) => /^tests\/(.+)\.yaml$/.exec(path)?.[1];

const SHELVES = [
  { shelf: "flows", pathOf: flowFile, nameOf: flowOfFile },
  { shelf: "scripts", pathOf: scriptFile, nameOf: scriptOfFile },
  { shelf: "tests", pathOf: testFile, nameOf: testOfFile },
] as const;

/** The settings are on no shelf. */
function placeOf(path: string) {
  for (const { shelf, nameOf } of SHELVES) {
    const name = nameOf(path);
    if (name) return { shelf, name };
  }
  return undefined;
}

export function filesOf(draft: Schemas["Draft"]): Files {
  return {
    settings: draft.settings.content,
    flows: mapValues(draft.flows, (file) => file.content),
    scripts: mapValues(draft.scripts, (file) => file.content),
    tests: mapValues(draft.tests, (file) => file.content),
  };
}

export function versionsOf(draft: Schemas["Draft"]): Versions {
  const versions: Versions = { [SETTINGS_FILE]: draft.settings.version };
  for (const { shelf, pathOf } of SHELVES) {
    for (const [name, file] of Object.entries<{ version: number }>(draft[shelf])) versions[pathOf(name)] = file.version;
  }
  return versions;
}

export function contentOf(files: Files, path: string): Content | undefined {
  const place = placeOf(path);
  return place ? own<Content>(files[place.shelf], place.name) : files.settings;
}

/** Changes `files` in place. Undefined removes the file. */
export function putFile(files: Files, path: string, content: Content | undefined) {
  const place = placeOf(path);
  if (place) assign<Record<string, Content>>(files[place.shelf], { [place.name]: content });
  else files.settings = content as Settings;
}

export function changedFiles(before: Files, after: Files): string[] {
  const shelved = SHELVES.flatMap(({ shelf, pathOf }) => changedKeys(before[shelf], after[shelf]).map(pathOf));
  return same(before.settings, after.settings) ? shelved : [SETTINGS_FILE, ...shelved];
}

export function editsOf(unsaved: { path: string; base: number | null; content?: Content }[]): Schemas["Edits"] {
  const edits = { flows: {}, scripts: {}, tests: {} };
  for (const { path, base, content = null } of unsaved) {
    const place = placeOf(path);
    Object.assign(place ? edits[place.shelf] : edits, { [place?.name ?? "settings"]: { base, content } });
  }
  return edits;
}
