/** Nodes travel as text in the system's clipboard, so they reach other flows, bots and tabs. */
import { t } from "i18next";
import { api, unwrap } from "../api/client";
import { clashingHelpers, clipOf, type Clip } from "../draft/clip";
import { scriptFile } from "../draft/files";
import { showReport } from "../palette/store";
import { may } from "../team/roles";
import { useOpenCanvas, type CanvasControl } from "./control";

/** What this tab copied last came from a draft, so the server need not check it. */
let copied: { text: string; clip: Clip } | undefined;

export const selectionAsClip = ({ bot, flow, nodes }: CanvasControl) => clipOf(bot.draft.getState().files, flow, nodes);

function copiedText(canvas: CanvasControl): string {
  const clip = selectionAsClip(canvas);
  copied = { text: JSON.stringify(clip), clip };
  return copied.text;
}

export function pasteClip({ bot, edits, view, at }: CanvasControl, clip: Clip) {
  view.reveal(edits.paste(clip, at));
  view.focus();
  const clashing = clashingHelpers(bot.draft.getState().files, clip);
  const left = clashing.map((script) => ({ file: scriptFile(script), reason: t("canvas.helperKept") }));
  if (left.length) showReport({ title: t("canvas.pasted"), left });
}

/** Any other text may be private, so it is not sent to the server. */
const isClip = (text: string) => /^\s*\{\s*"talkloom"/.test(text);

async function pasteText(canvas: CanvasControl, text: string) {
  try {
    if (!isClip(text)) throw new Error(t("canvas.noNodesCopied"));
    const own = text === copied?.text ? copied.clip : undefined;
    const clip = own ?? (await unwrap(api.POST("/api/editor/clips", { body: { text } })));
    if (useOpenCanvas.getState().canvas?.edits === canvas.edits) pasteClip(canvas, clip);
  } catch (error) {
    showReport({ title: t("canvas.notPasted"), error: error instanceof Error ? error.message : String(error) });
  }
}

// A browser gives a page the clipboard only over HTTPS, and may refuse even then. Menus then work within this tab.

export async function copyFromMenu(canvas: CanvasControl) {
  const text = copiedText(canvas);
  if (isSecureContext) await navigator.clipboard.writeText(text).catch(() => undefined);
}

export async function pasteFromMenu(canvas: CanvasControl) {
  const text = isSecureContext ? await navigator.clipboard.readText().catch(() => undefined) : undefined;
  await pasteText(canvas, text ?? copied?.text ?? "");
}

export const TAKES_TEXT = "input, textarea, [contenteditable], .monaco-editor, [role=dialog]";

/** Handles the browser's copy, cut and paste. Nodes can be pasted from anywhere that takes no text. */
export function onClipboard(event: ClipboardEvent, canvas: CanvasControl, hasFocus: boolean) {
  if (!event.clipboardData || document.activeElement?.closest(TAKES_TEXT)) return;
  if (event.type === "paste") {
    const text = event.clipboardData.getData("text/plain");
    if (may("author", canvas.bot.id) && (hasFocus || isClip(text))) void pasteText(canvas, text);
  } else if (hasFocus && canvas.nodes.length) {
    event.preventDefault();
    event.clipboardData.setData("text/plain", copiedText(canvas));
    if (event.type === "cut") canvas.edits.remove(canvas.nodes);
  }
}
