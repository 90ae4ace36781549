/** Gives Monaco the server's answers. Monaco cancels a request when the cursor or the text has moved on. */
import { t } from "i18next";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { scriptOf } from "../models";
import { languages, Range, type CancellationToken, type editor } from "../monaco";
import { markerOf } from "./hints";
import { about, at, HELP, quietly, rangeOf, unchanged } from "./requests";

const Kind = languages.CompletionItemKind;
const KINDS: Record<Schemas["Suggestion"]["kind"], languages.CompletionItemKind> = {
  slot: Kind.Field,
  module: Kind.Module,
  class: Kind.Class,
  function: Kind.Function,
  variable: Kind.Variable,
  property: Kind.Property,
  argument: Kind.TypeParameter,
  keyword: Kind.Keyword,
};

interface Suggestion extends languages.CompletionItem {
  details: (token: CancellationToken) => Promise<Schemas["Explanation"] | null | undefined>;
}

/** Docstrings and descriptions are plain text but for their backticks. */
const prose = (text = "") =>
  text
    .split(/(`[^`\n]+`)/)
    .map((part, index) => (index % 2 ? part : part.replace(/[!-/:-@[-`{-~]/g, "\\$&").replaceAll("\n", "  \n")))
    .join("");

const code = (text: string) => "~~~~python\n" + text + "\n~~~~";

languages.registerCompletionItemProvider("python", {
  triggerCharacters: [".", '"', "'", " "],
  async provideCompletionItems(model, position, { triggerCharacter }, token) {
    const script = scriptOf(model);
    const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
    if (!script || (triggerCharacter === " " && !/^\s*(from|import|from \S+ import) $/.test(before))) return;
    const asked = about(script, at(position), token);
    // An answer still fits when more of the word has been typed: Monaco narrows it down.
    const found = await quietly(api.POST(`${HELP}/completions`, asked));
    if (!found) return;
    const replace = Range.lift(rangeOf(found.span));
    const insert = replace.setEndPosition(position.lineNumber, position.column);
    const suggestions = found.suggestions.map(({ label, kind, detail }, index): Suggestion => ({
      label: { label, description: detail },
      kind: KINDS[kind],
      insertText: label,
      sortText: String(index).padStart(4, "0"),
      range: kind === "slot" ? replace : { insert, replace },
      details: (later) =>
        quietly(api.POST(`${HELP}/completion-details`, about(script, { ...asked.body, label }, later))),
    }));
    return { suggestions };
  },
  async resolveCompletionItem(item, token) {
    const found = await (item as Suggestion).details(token);
    return found ? { ...item, documentation: { value: `${code(found.code)}\n${prose(found.text)}` } } : item;
  },
});

languages.registerHoverProvider("python", {
  async provideHover(model, position, token) {
    const script = scriptOf(model);
    const isCurrent = unchanged(model);
    const found = script && (await quietly(api.POST(`${HELP}/hover`, about(script, at(position), token))));
    if (!found || !isCurrent()) return;
    return { range: rangeOf(found.span), contents: [{ value: code(found.code) }, { value: prose(found.text) }] };
  },
});

languages.registerSignatureHelpProvider("python", {
  signatureHelpTriggerCharacters: ["(", ","],
  signatureHelpRetriggerCharacters: [")"],
  async provideSignatureHelp(model, position, token) {
    const script = scriptOf(model);
    const found = script && (await quietly(api.POST(`${HELP}/signature`, about(script, at(position), token))));
    if (!found) return;
    const parameters = found.parameters.map((place) => ({ label: place as [number, number] }));
    const signatures = [{ label: found.code, documentation: { value: prose(found.text) }, parameters }];
    const value = { signatures, activeSignature: 0, activeParameter: found.active ?? parameters.length };
    return { value, dispose: () => undefined };
  },
});

export const editsOf = (fix: Schemas["QuickFix"]) =>
  fix.edits.map(({ span, text }) => ({ range: rangeOf(span), text }));

languages.registerCodeActionProvider("python", {
  provideCodeActions(model, range) {
    const state = scriptOf(model)?.hints.getState();
    const here = (state?.current ? (state.hints ?? []) : []).filter(
      ({ span }) => span.line <= range.endLineNumber && span.end_line >= range.startLineNumber,
    );
    const versioned = (textEdit: languages.TextEdit) => ({
      resource: model.uri,
      versionId: model.getVersionId(),
      textEdit,
    });
    const actions = here.flatMap((hint) => {
      if (!hint.fix) return [];
      const edit = { edits: editsOf(hint.fix).map(versioned) };
      return { title: hint.fix.title, kind: "quickfix", diagnostics: [markerOf(hint)], isPreferred: true, edit };
    });
    return { actions, dispose: () => undefined };
  },
});

async function formatted(model: editor.ITextModel, token: CancellationToken) {
  const script = scriptOf(model);
  if (!script) return;
  const isCurrent = unchanged(model);
  try {
    const { text } = await unwrap(api.POST(`${HELP}/formatted`, about(script, {}, token)));
    if (text === null) throw new Error(t("code.cannotFormat"));
    return isCurrent() ? [{ range: model.getFullModelRange(), text }] : undefined;
  } catch (error) {
    if (!token.isCancellationRequested) script.hints.setState({ failure: (error as Error).message });
  }
}

languages.registerDocumentFormattingEditProvider("python", {
  provideDocumentFormattingEdits: (model, _options, token) => formatted(model, token),
});
