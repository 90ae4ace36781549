/** Asking the server about a script's present text. */
import { forBot, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import type { OpenScript } from "../models";
import type { CancellationToken, editor, IPosition, IRange } from "../monaco";

export type Subject = Pick<OpenScript, "bot" | "name" | "model">;

export const HELP = "/api/editor/bots/{bot}/script-help";

/** The options of a request. `more` goes into its body. */
export function about<More extends object>({ bot, name, model }: Subject, more: More, token?: CancellationToken) {
  const request = new AbortController();
  token?.onCancellationRequested(() => request.abort());
  return { ...forBot(bot.id), body: { script: name, text: model.getValue(), ...more }, signal: request.signal };
}

export const at = ({ lineNumber, column }: IPosition) => ({ line: lineNumber, column });

/** For help that nobody waits for: a failure, or a cancelled request, gives nothing. */
export const quietly = <Data>(request: Parameters<typeof unwrap<Data>>[0]) => unwrap(request).catch(() => undefined);

export const rangeOf = (span: Schemas["Span"]): IRange => ({
  startLineNumber: span.line,
  startColumn: span.column,
  endLineNumber: span.end_line,
  endColumn: span.end_column,
});

/** Returns a test of whether the text is still the present one. */
export function unchanged(model: editor.ITextModel) {
  const version = model.getVersionId();
  return () => !model.isDisposed() && model.getVersionId() === version;
}
