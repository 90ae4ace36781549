/** One bot's draft. Every change goes through `edit`, and every exchange with the server through one queue. */
import { produce } from "immer";
import { createStore } from "zustand/vanilla";
import type { Schemas } from "../api/types";
import { changedFiles, contentOf, editsOf, putFile, type Content, type Files } from "./files";
import { inEveryStep, record, redo, undo, type Timeline } from "./history";
import { same } from "./objects";
import { serial } from "./serial";
import { afterLoad, afterSave, baseOf, isBehind, loadedState, rebased, unsavedFiles, withFile } from "./state";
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

export function createDraftStore(draft: Schemas["Draft"], server: DraftServer, tab: string, mayEdit = () => true) {
  const inTurn = serial();
  const store = createStore<DraftState>(() => loadedState(draft));
  const { getState, setState } = store;
  const travelListeners = new Set<(paths: string[]) => void>();
  let step = 0;
  store.subscribe((state, previous) => {
    if (state.files !== previous.files) step++;
  });

  function edit(recipe: (files: Files) => unknown, undoGroup?: string) {
    if (!mayEdit()) return;
    const state = getState();
    const edited = produce(state.files, (files) => void recipe(files));
    if (edited !== state.files) setState(record(state, edited, undoGroup, Date.now()));
  }

  function travel(move: (timeline: Timeline) => Timeline) {
    if (!mayEdit()) return;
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
    return { tab, step, bot_created_at: state.botCreatedAt, edits };
  }

  /** Takes on edits that another tab could not save, as a step that can be undone. */
  function adopt(edits: Unsaved[], botCreatedAt: string) {
    for (const { path, base, before } of edits) {
      setState((state) => ({
        ...inEveryStep(state, (files) => withFile(files, path, before)),
        saved: withFile(state.saved, path, before),
        versions: { ...state.versions, [path]: baseOf(base, botCreatedAt !== state.botCreatedAt) },
      }));
    }
    edit((files) => edits.forEach(({ path, content }) => putFile(files, path, content)));
  }

  async function load() {
    const latest = await server.load();
    setState((state) => afterLoad(state, latest));
  }

  async function send(): Promise<boolean> {
    const { files, wantsVersion, conflicts, refused } = getState();
    const { edits, ...sender } = unsaved();
    if (!mayEdit()) return !edits.length;
    // Trouble that an undo has ended may have left this tab behind, which the answer will show.
    if (!edits.length && !wantsVersion && !conflicts.length && !refused.length) return true;
    setState({ saving: true, wantsVersion: false, inDoubt: edits.map(({ path }) => path) });
    try {
      const answer = await server.save({ ...editsOf(edits), ...sender, autosave: !wantsVersion });
      setState((state) => afterSave(state, files, answer));
      // If that fails, the next save finds the same news.
      if (isBehind(getState(), answer)) await load().catch(() => undefined);
      return !answer.stale.length && !answer.refused.length;
    } catch (error) {
      const saveError = error instanceof Error ? error.message : String(error);
      setState((state) => ({ saveError, wantsVersion: wantsVersion || state.wantsVersion }));
      return false;
    } finally {
      setState({ saving: false });
    }
  }

  /** Resolves to whether the server now has everything that was edited before the call. */
  const save = () => inTurn(send);

  /** Also makes the present state a version of its own, which no later autosave replaces. */
  function saveAsVersion() {
    setState({ wantsVersion: true });
    return save();
  }

  /** Settles a conflict in favour of `content`. Only if that is their version does undo bring this tab's back. */
  async function resolve(conflict: Conflict, content: Content | undefined) {
    const { path } = conflict;
    const theirs = same(content, conflict.content ?? undefined);
    await inTurn(() => {
      setState((state) => rebased(state, conflict, theirs ? contentOf(state.files, path) : content));
      edit((files) => putFile(files, path, content));
      return Promise.resolve();
    });
    return saveAsVersion();
  }

  return {
    ...store,
    edit,
    save,
    saveAsVersion,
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
