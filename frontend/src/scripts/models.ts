/** One text model per script, bound to that script for good: a keystroke cannot land in another. */
import { scriptFile } from "../draft/files";
import { own } from "../draft/objects";
import type { DraftStore } from "../draft/store";
import { may } from "../team/roles";
import type { OpenBot } from "../workspace/openBots";
import { watchHints, type HintStore } from "./assist/hints";
import { editor, Range } from "./monaco";

export interface OpenScript {
  bot: OpenBot;
  name: string;
  model: editor.ITextModel;
  hints: HintStore;
  /** The cursor and the scroll position, while no editor shows the script. */
  viewState: editor.ICodeEditorViewState | null;
}

const byDraft = new WeakMap<DraftStore, Map<string, OpenScript>>();
const byModel = new WeakMap<editor.ITextModel, OpenScript>();

/** Replaces only the lines that differ, so that the cursor stays where it is. */
function difference(model: editor.ITextModel, text: string): editor.IIdentifiedSingleEditOperation {
  const before = model.getValue().split(/(?<=\n)/);
  const after = text.split(/(?<=\n)/);
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const startOf = (line: number) => model.getPositionAt(before.slice(0, line).join("").length);
  return {
    range: Range.fromPositions(startOf(head), startOf(before.length - tail)),
    text: after.slice(head, after.length - tail).join(""),
  };
}

/** Takes over a change from elsewhere. Ctrl+Z can take it back only if it is this author's, who saw it happen. */
function follow(model: editor.ITextModel, text: string, byOthers: boolean) {
  if (model.isAttachedToEditor() && !byOthers) {
    model.pushStackElement();
    model.pushEditOperations(null, [difference(model, text)], () => null);
    model.pushStackElement();
  } else {
    const views = editor.getEditors().filter((view) => view.getModel() === model);
    const states = views.map((view) => view.saveViewState());
    model.setValue(text);
    model.setEOL(editor.EndOfLineSequence.LF);
    views.forEach((view, index) => view.restoreViewState(states[index] ?? null));
  }
}

function createModel(draft: DraftStore, script: string): editor.ITextModel {
  let text = own(draft.getState().files.scripts, script) ?? "";
  let following = false;
  const model = editor.createModel(text, "python");
  model.setEOL(editor.EndOfLineSequence.LF);

  model.onDidChangeContent(() => {
    if (following) return;
    text = model.getValue();
    draft.edit((files) => (files.scripts[script] = text), scriptFile(script));
  });

  const unsubscribe = draft.subscribe((state, previous) => {
    const latest = own(draft.getState().files.scripts, script);
    if (latest === undefined) model.dispose();
    if (latest === undefined || latest === text) return;
    text = latest;
    following = true;
    follow(model, text, state.saved !== previous.saved);
    following = false;
  });
  model.onWillDispose(unsubscribe);
  return model;
}

/** The script must exist. Its model lasts until it is deleted or renamed. */
export function openScript(bot: OpenBot, name: string): OpenScript {
  const scripts = byDraft.get(bot.draft) ?? new Map<string, OpenScript>();
  const known = scripts.get(name);
  if (known) return known;
  const model = createModel(bot.draft, name);
  const script = { bot, name, model, hints: watchHints({ bot, name, model }), viewState: null };
  byDraft.set(bot.draft, scripts.set(name, script));
  byModel.set(model, script);
  model.onWillDispose(() => scripts.delete(name));
  return script;
}

/** For code help, which only authors get. */
export function scriptOf(model: editor.ITextModel) {
  const script = byModel.get(model);
  return script && may("author", script.bot.id) ? script : undefined;
}
