/** What a tab knows of a draft, and how news from the server changes that. */
import { produce } from "immer";
import type { Problem, Schemas } from "../api/types";
import {
  changedFiles,
  contentOf,
  filesOf,
  putFile,
  versionsOf,
  type Content,
  type Files,
  type Versions,
} from "./files";
import { inEveryStep, startTimeline, type Timeline } from "./history";

export type Conflict = Schemas["StaleFile"];

export interface DraftState extends Timeline {
  /** The content that `versions` stand for. */
  saved: Files;
  versions: Versions;
  /** Files that were sent without an answer yet. They count as unsaved even if their edits are undone. */
  inDoubt: string[];
  status: Schemas["DraftStatus"];
  saving: boolean;
  /** Save was pressed, and the server has yet to hear of it. */
  wantsVersion: boolean;
  /** Whether the browser has found room for the unsaved edits. */
  keptInBrowser: boolean;
  /** Which of the bots that have had this id `versions` are of. */
  botCreatedAt: string;
  /** Why the last save did not reach the server. */
  saveError: string | null;
  conflicts: Conflict[];
  refused: Problem[];
}

/** No version has the number 0, so the edit of a bot that has been deleted and made anew is sure to conflict. */
export const baseOf = (version: number | null, remade: boolean) => (remade && version !== null ? 0 : version);

export function loadedState(draft: Schemas["Draft"]): DraftState {
  const files = filesOf(draft);
  const calm = {
    inDoubt: [],
    saving: false,
    wantsVersion: false,
    keptInBrowser: true,
    saveError: null,
    conflicts: [],
    refused: [],
  };
  return {
    ...startTimeline(files),
    saved: files,
    versions: versionsOf(draft),
    status: draft.status,
    botCreatedAt: draft.status.bot_created_at,
    ...calm,
  };
}

export const unsavedFiles = ({ saved, files, inDoubt }: DraftState) => [
  ...new Set([...changedFiles(saved, files), ...inDoubt]),
];
export const isDirty = (state: DraftState) => unsavedFiles(state).length > 0;

export const withFile = (files: Files, path: string, content: Content | undefined) =>
  produce(files, (target) => putFile(target, path, content));

const taking = (paths: string[], source: Files) => (files: Files) =>
  produce(files, (target) => {
    for (const path of paths) putFile(target, path, contentOf(source, path));
  });

export function afterSave(state: DraftState, sent: Files, answer: Schemas["Saved"]): Partial<DraftState> {
  return {
    saved: taking(Object.keys(answer.versions), sent)(state.saved),
    versions: { ...state.versions, ...answer.versions },
    inDoubt: [],
    status: answer.status,
    saveError: null,
    conflicts: answer.stale,
    refused: answer.refused,
  };
}

/** Whether someone else has saved a file that this tab is not editing. */
export function isBehind(state: DraftState, { latest, status }: Schemas["Saved"]): boolean {
  if (status.bot_created_at !== state.botCreatedAt) return true;
  const unsaved = unsavedFiles(state);
  return Object.keys({ ...state.versions, ...latest }).some(
    (path) => (state.versions[path] ?? null) !== (latest[path] ?? null) && !unsaved.includes(path),
  );
}

/** Takes over what changed on the server. A file with unsaved edits keeps them, and its base. */
export function afterLoad(state: DraftState, draft: Schemas["Draft"]): Partial<DraftState> {
  const theirs = filesOf(draft);
  const versions = versionsOf(draft);
  const kept = unsavedFiles(state);
  const botCreatedAt = draft.status.bot_created_at;
  const remade = botCreatedAt !== state.botCreatedAt;
  const hasNewVersion = (path: string) => remade || (state.versions[path] ?? null) !== (versions[path] ?? null);
  const taken = changedFiles(state.saved, theirs).filter((path) => hasNewVersion(path) && !kept.includes(path));
  for (const path of kept) versions[path] = baseOf(state.versions[path] ?? null, remade);
  const take = taking(taken, theirs);
  // In every step, or an undo would silently revert the other author's work.
  return {
    ...(taken.length > 0 && inEveryStep(state, take)),
    saved: take(state.saved),
    versions,
    botCreatedAt,
    status: draft.status,
  };
}

/** Makes the other version the base. The file becomes `mine` in every step, and so replaces that version. */
export function rebased(
  state: DraftState,
  { path, version, content }: Conflict,
  mine: Content | undefined,
): Partial<DraftState> {
  return {
    ...inEveryStep(state, (files) => withFile(files, path, mine)),
    saved: withFile(state.saved, path, content ?? undefined),
    versions: { ...state.versions, [path]: version },
    conflicts: state.conflicts.filter((conflict) => conflict.path !== path),
  };
}
