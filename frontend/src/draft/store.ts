/** One bot's draft. Every change goes through `edit`, and every exchange with the server through one queue. */
import { produce } from "immer";
import { createStore } from "zustand/vanilla";
import type { Schemas } from "../api/types";
import { changedFiles, contentOf, editsOf, putFile, type Content, type Files } from "./files";
import { record, redo, undo, type Timeline } from "./history";
import { serial } from "./serial";
import { afterLoad, afterSave, isBehind, loadedState, rebased, unsavedFiles, withFile } from "./state";
import type { Conflict, DraftState } from "./state";

export type { DraftState };

export interface DraftServer {
  load: () => Promise<Schemas["Draft"]>;
  save: (edits: Schemas["Edits"]) => Promise<Schemas["Saved"]>;
}

/** An edit that the server does not have yet, with the version and the content that it started from. */
export interface Unsaved {
  path: string;
  base: number | null;
  before?: Content;
  content?: Content;
}

export type DraftStore = ReturnType<typeof createDraftStore>;

export function createDraftStore(draft: Schemas["Draft"], server: DraftServer, tab: string) {
  const inTurn = serial();
  const store = createStore<DraftState>(() => loadedState(draft));
  const { getState, setState } = store;
  const travelListeners = new Set<(paths: string[]) => void>();
  let step = 0;
  store.subscribe((state, previous) => {
    if (state.files !== previous.files) step++;
  });

  function edit(recipe: (files: Files) => unknown, undoGroup?: string) {
    const state = getState();
    const edited = produce(state.files, (files) => void recipe(files));
    if (edited !== state.files) setState(record(state, edited, undoGroup, Date.now()));
  }

  function travel(move: (timeline: Timeline) => Timeline) {
    const before = getState().files;
    setState(move);
    for (const listener of travelListeners) listener(changedFiles(before, getState().files));
  }

  function unsaved() {
    const state = getState();
    const edits = unsavedFiles(state).map((path) => ({
      path,
      base: state.versions[path] ?? null,
      before: contentOf(state.saved, path),
      content: contentOf(state.files, path),
    }));
    return { tab, step, edits };
  }

  /** Takes on edits that another tab could not save. */
  function adopt(edits: Unsaved[]) {
    for (const { path, base, before, content } of edits) {
      setState(({ files, saved, versions }) => ({
        files: withFile(files, path, content),
        saved: withFile(saved, path, before),
        versions: { ...versions, [path]: base },
      }));
    }
  }

  async function load() {
    const latest = await server.load();
    setState((state) => afterLoad(state, latest));
  }

  async function send(autosave: boolean): Promise<boolean> {
    const { files } = getState();
    const { edits, ...sender } = unsaved();
    const paths = edits.map(({ path }) => path);
    if (!paths.length) setState({ saveError: null, conflicts: [], refused: [] });
    if (!paths.length && autosave) return true;
    setState({ saving: true, inDoubt: paths });
    try {
      const answer = await server.save({ ...editsOf(edits), ...sender, autosave });
      setState((state) => afterSave(state, files, answer));
      // If that fails, the next save finds the same news.
      if (isBehind(getState(), answer.latest)) await load().catch(() => undefined);
      return !answer.stale.length && !answer.refused.length;
    } catch (error) {
      setState({ saveError: error instanceof Error ? error.message : String(error) });
      return false;
    } finally {
      setState({ saving: false });
    }
  }

  /** Resolves to whether the server now has everything that was edited before the call. */
  const save = () => inTurn(() => send(true));

  /** Settles a conflict in favour of `content`. Whatever that replaces here can be brought back by undo. */
  function resolve(conflict: Conflict, content: Content | undefined) {
    return inTurn(() => {
      setState((state) => rebased(state, conflict));
      edit((files) => putFile(files, conflict.path, content));
      return send(false);
    });
  }

  return {
    ...store,
    edit,
    save,
    /** Also makes the present state a version of its own, which no later autosave replaces. */
    saveAsVersion: () => inTurn(() => send(false)),
    refresh: () => inTurn(load),
    unsaved,
    adopt,
    resolve,
    undo: () => travel(undo),
    redo: () => travel(redo),
    /** Tells which files each undo or redo has changed. */
    onTravel(listener: (paths: string[]) => void) {
      travelListeners.add(listener);
      return () => void travelListeners.delete(listener);
    },
  };
}
