/** One text model per script, bound to that script for good: a keystroke cannot land in another. */
import { scriptFile } from "../draft/files";
import { own } from "../draft/objects";
import type { DraftState, DraftStore } from "../draft/store";
import { editor, MarkerSeverity } from "./monaco";

const modelsByDraft = new WeakMap<DraftStore, Map<string, editor.ITextModel>>();

function markProblems(model: editor.ITextModel, script: string, { problems }: DraftState["status"]) {
  const markers = problems
    .filter((problem) => problem.file === scriptFile(script))
    .map(({ message, line }) => {
      const row = Math.min(line ?? 1, model.getLineCount());
      return {
        message,
        severity: MarkerSeverity.Error,
        startLineNumber: row,
        startColumn: model.getLineFirstNonWhitespaceColumn(row),
        endLineNumber: row,
        endColumn: model.getLineMaxColumn(row),
      };
    });
  editor.setModelMarkers(model, "talkloom", markers);
}

function createModel(draft: DraftStore, script: string): editor.ITextModel {
  let text = own(draft.getState().files.scripts, script) ?? "";
  let following = false;
  const model = editor.createModel(text, "python");
  markProblems(model, script, draft.getState().status);

  model.onDidChangeContent(() => {
    if (following) return;
    text = model.getValue();
    draft.edit((files) => (files.scripts[script] = text), scriptFile(script));
  });

  draft.subscribe((state, previous) => {
    const latest = own(state.files.scripts, script);
    if (latest !== undefined && latest !== text) {
      text = latest;
      following = true;
      // As an edit of its own, so that Monaco's undo can bring back what it replaces.
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
      model.pushStackElement();
      following = false;
    }
    if (state.status !== previous.status) markProblems(model, script, state.status);
  });
  return model;
}

export function modelOf(draft: DraftStore, script: string): editor.ITextModel {
  const models = modelsByDraft.get(draft) ?? new Map<string, editor.ITextModel>();
  const model = models.get(script) ?? createModel(draft, script);
  modelsByDraft.set(draft, models.set(script, model));
  return model;
}
