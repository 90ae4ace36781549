/** Keeps a script's hints and their underlines up to date, for as long as an editor shows it. */
import { createStore, type StoreApi } from "zustand/vanilla";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { scriptFile } from "../../draft/files";
import { own } from "../../draft/objects";
import type { DraftState } from "../../draft/store";
import { may } from "../../team/roles";
import { editor, MarkerSeverity, MarkerTag } from "../monaco";
import { about, HELP, quietly, rangeOf, unchanged, type Subject } from "./requests";

export type Hint = Schemas["Hint"];

interface HintState {
  /** Null until the script has been checked. */
  hints: Hint[] | null;
  leftOut: number;
  /** Whether they were found in the present text. Only then may a fix be applied. */
  current: boolean;
  /** Why checking or formatting did not work. */
  failure: string | null;
}

export type HintStore = StoreApi<HintState>;

const PAUSE_MS = 400;
const SEVERITIES = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, unused: MarkerSeverity.Hint };

export const markerOf = (hint: Hint): editor.IMarkerData => ({
  ...rangeOf(hint.span),
  message: hint.message.replaceAll("`", ""),
  severity: SEVERITIES[hint.severity],
  tags: hint.severity === "unused" ? [MarkerTag.Unnecessary] : [],
});

/** The server's hints include the draft's problems, so these stand in only while there are none. */
function savedProblems({ bot, name, model }: Subject): Hint[] {
  const { status, saved } = bot.draft.getState();
  if (own(saved.scripts, name) !== model.getValue()) return [];
  return status.problems
    .filter((problem) => problem.file === scriptFile(name))
    .map(({ message, line: given }) => {
      const line = Math.min(given ?? 1, model.getLineCount());
      const span = { line, column: 1, end_line: line, end_column: model.getLineMaxColumn(line) };
      return { span, message, severity: "error", rule: "problem" };
    });
}

/** Saving the script itself changes nothing that its hints depend on. */
function contextChanged(name: string, { saved, status }: DraftState, before: DraftState) {
  if (saved === before.saved) return status !== before.status;
  const others = Object.keys({ ...saved.scripts, ...before.saved.scripts }).filter((other) => other !== name);
  return (
    saved.flows !== before.saved.flows ||
    saved.settings !== before.saved.settings ||
    others.some((other) => saved.scripts[other] !== before.saved.scripts[other])
  );
}

export function watchHints(script: Subject): HintStore {
  const { bot, name, model } = script;
  const store = createStore<HintState>(() => ({ hints: null, leftOut: 0, current: false, failure: null }));
  const isWanted = () => model.isAttachedToEditor() && may("author", bot.id);
  let timer: number | undefined;
  let request: AbortController | undefined;

  function show(hints: Hint[], rest: Omit<HintState, "hints">) {
    store.setState({ hints, ...rest });
    editor.setModelMarkers(model, "talkloom", hints.map(markerOf));
  }

  async function check() {
    const { signal } = (request = new AbortController());
    const isCurrent = unchanged(model);
    try {
      const found = await unwrap(api.POST(`${HELP}/hints`, { ...about(script, {}), signal }));
      if (signal.aborted || !isCurrent()) return;
      show(found.hints, { leftOut: found.left_out ?? 0, current: true, failure: null });
    } catch (error) {
      if (signal.aborted || !isCurrent()) return;
      show(savedProblems(script), { leftOut: 0, current: false, failure: (error as Error).message });
    }
  }

  function stop() {
    clearTimeout(timer);
    request?.abort();
  }

  function checkAfter(pause: number) {
    stop();
    if (isWanted()) timer = window.setTimeout(() => void check(), pause);
  }

  model.onDidChangeContent(() => {
    store.setState({ current: false });
    checkAfter(PAUSE_MS);
  });
  model.onDidChangeAttached(() => {
    checkAfter(0);
    if (isWanted()) void quietly(api.POST(`${HELP}/warm-up`, about(script, {})));
  });
  const unsubscribe = bot.draft.subscribe((state, before) => {
    const mayHaveMended = state.saved !== before.saved && store.getState().failure;
    if (mayHaveMended || contextChanged(name, state, before)) checkAfter(PAUSE_MS);
  });
  model.onWillDispose(() => {
    stop();
    unsubscribe();
  });
  return store;
}
