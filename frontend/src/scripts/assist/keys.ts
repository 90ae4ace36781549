/** Which keys are Monaco's, and which the page's. */
import type { KeyboardEvent } from "react";
import { KeyCode, type editor } from "../monaco";

/** With nothing left to undo, Monaco lets the key through, and it would then undo an edit elsewhere in the draft. */
export function keepUndoKeys(event: KeyboardEvent) {
  if (["z", "y"].includes(event.key.toLowerCase())) event.stopPropagation();
}

/** Ctrl+K is the command palette's. Monaco would take it for the start of a chord, and swallow the next key too. */
export function withholdPaletteKey(event: KeyboardEvent) {
  const plain = !event.shiftKey && !event.altKey;
  if (!(event.ctrlKey || event.metaKey) || !plain || event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  event.stopPropagation();
}

/** Tab indents, except straight after Escape, when it moves on to the next control. */
export function leaveByEscapeAndTab(view: editor.IStandaloneCodeEditor) {
  let leaving = false;
  function setLeaving(next: boolean) {
    if (next !== leaving) view.updateOptions({ tabFocusMode: (leaving = next) });
  }
  view.onKeyDown(({ keyCode }) => {
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift) setLeaving(keyCode === KeyCode.Escape);
  });
  view.onMouseDown(() => setLeaving(false));
  view.onDidBlurEditorText(() => setLeaving(false));
}
