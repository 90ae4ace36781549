/** One bot's draft. Every change goes through `edit`, and every exchange with the server through one queue. */
import { produce } from "immer";
import { createStore } from "zustand/vanilla";
import type { Schemas } from "../api/types";
import { changedFiles, contentOf, editsOf, filesOf, putFile, versionsOf, type Files, type Versions } from "./files";
import { record, redo, startTimeline, undo, type Timeline } from "./history";
import { serial } from "./serial";

export interface DraftServer {
  load: () => Promise<Schemas["Draft"]>;
  save: (edits: Schemas["Edits"]) => Promise<Schemas["Saved"] | Schemas["Conflict"]>;
}

export interface DraftState extends Timeline {
  /** The content that `versions` stand for. */
  saved: Files;
  versions: Versions;
  status: Schemas["DraftStatus"];
  saving: boolean;
  saveError: string | null;
  conflicts: Schemas["StaleFile"][];
}

export type DraftStore = ReturnType<typeof createDraftStore>;

export const unsavedFiles = (state: DraftState) => changedFiles(state.saved, state.files);
export const isDirty = (state: DraftState) => unsavedFiles(state).length > 0;

/** Takes over what changed on the server. A file with unsaved edits keeps them and its base, unless given up. */
function merge(state: DraftState, draft: Schemas["Draft"], givenUp: string[]): Partial<DraftState> {
  const theirs = filesOf(draft);
  const kept = unsavedFiles(state).filter((path) => !givenUp.includes(path));
  const taken = [...changedFiles(state.saved, theirs), ...givenUp].filter((path) => !kept.includes(path));
  const take = produce((files: Files) => {
    for (const path of taken) putFile(files, path, contentOf(theirs, path));
  });
  const versions = versionsOf(draft);
  for (const path of kept) versions[path] = state.versions[path] ?? null;
  // Older snapshots lack the other author's work, so undoing to one would silently revert it.
  const timeline = taken.length ? startTimeline(take(state.files)) : {};
  return { ...timeline, saved: take(state.saved), versions, status: draft.status };
}

export function createDraftStore(draft: Schemas["Draft"], server: DraftServer) {
  const inTurn = serial();
  const loaded = filesOf(draft);
  const store = createStore<DraftState>(() => ({
    ...startTimeline(loaded),
    saved: loaded,
    versions: versionsOf(draft),
    status: draft.status,
    saving: false,
    saveError: null,
    conflicts: [],
  }));
  const { getState, setState } = store;

  function edit(recipe: (files: Files) => unknown, undoGroup?: string) {
    const state = getState();
    const edited = produce(state.files, (files) => void recipe(files));
    if (edited !== state.files) setState(record(state, edited, undoGroup, Date.now()));
  }

  const fail = (error: unknown) => setState({ saveError: error instanceof Error ? error.message : String(error) });

  async function sendEdits(): Promise<boolean> {
    const { files, saved, versions } = getState();
    setState({ saveError: null, conflicts: [] });
    if (!isDirty(getState())) return true;
    setState({ saving: true });
    try {
      const answer = await server.save(editsOf(changedFiles(saved, files), files, versions));
      if ("stale" in answer) setState({ conflicts: answer.stale });
      else setState({ saved: files, versions: { ...versions, ...answer.versions }, status: answer.status });
      return !("stale" in answer);
    } catch (error) {
      fail(error);
      return false;
    } finally {
      setState({ saving: false });
    }
  }

  /** Resolves to whether the server now has everything that was edited before the call. */
  const save = () => inTurn(sendEdits);

  const refresh = (givenUp: string[] = []) =>
    inTurn(async () => {
      const latest = await server.load();
      setState((state) => merge(state, latest, givenUp));
    });

  function closeConflict() {
    const { conflicts } = getState();
    setState({ conflicts: [] });
    return conflicts;
  }

  function keepMine() {
    const bases = Object.fromEntries(closeConflict().map((file) => [file.path, file.version]));
    setState(({ versions }) => ({ versions: { ...versions, ...bases } }));
    return save();
  }

  const takeTheirs = () => refresh(closeConflict().map((file) => file.path)).then(save, fail);

  return {
    ...store,
    edit,
    save,
    refresh,
    keepMine,
    takeTheirs,
    closeConflict,
    undo: () => setState(undo),
    redo: () => setState(redo),
  };
}
