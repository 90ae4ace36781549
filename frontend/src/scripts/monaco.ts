/** Monaco with Python alone. Only the lazily loaded CodeEditor may import this. */
import "monaco-editor/features/register.all";

import { editor, languages } from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import { conf, language } from "monaco-editor/languages/definitions/python/python";

export { editor, KeyCode, languages, MarkerSeverity, MarkerTag, Range } from "monaco-editor/editor";
export type { CancellationToken, IPosition, IRange } from "monaco-editor/editor";

// Left to itself Monaco starts its worker from a blob, which the content security policy forbids.
self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// A line that stayed as deep as a `raise` before it would never run.
const AFTER_LEAVING: languages.OnEnterRule = {
  beforeText: /^\s+(return|raise|break|continue|pass)\b(.*[^\s,:([{\\])?\s*$/,
  afterText: /^\s*$/,
  action: { indentAction: languages.IndentAction.Outdent },
};

languages.register({ id: "python" });
languages.setMonarchTokensProvider("python", language);
languages.setLanguageConfiguration("python", { ...conf, onEnterRules: [...(conf.onEnterRules ?? []), AFTER_LEAVING] });

type Palette = Record<"surface" | "border" | "chosen" | "text" | "accent", string>;

const widgetColors = ({ surface, border, chosen, text, accent }: Palette) => ({
  focusBorder: accent,
  "editorUnnecessaryCode.opacity": "#000000a0",
  "menu.border": border,
  "textLink.foreground": accent,
  "editorWidget.background": surface,
  "editorWidget.border": border,
  "menu.background": surface,
  "list.activeSelectionBackground": chosen,
  "list.activeSelectionForeground": text,
  "list.highlightForeground": accent,
  "list.focusHighlightForeground": accent,
});

editor.defineTheme("light", {
  base: "vs",
  inherit: true,
  rules: [
    { token: "keyword", foreground: "5a54d9" },
    { token: "string", foreground: "0b7a5b" },
    { token: "comment", foreground: "70707c" },
    { token: "number", foreground: "b8480b" },
  ],
  colors: {
    ...widgetColors({ surface: "#ffffff", border: "#dcdce2", chosen: "#ecebfc", text: "#1c1c22", accent: "#4a44c4" }),
    "editor.background": "#ffffff",
    "editorLineNumber.foreground": "#70707c",
    "editorLineNumber.dimmedForeground": "#70707c",
    "editorWarning.foreground": "#d9730d",
  },
});

editor.defineTheme("dark", {
  base: "vs-dark",
  inherit: true,
  rules: [
    { token: "keyword", foreground: "aca8f5" },
    { token: "string", foreground: "7fd6b6" },
    { token: "comment", foreground: "8b8b98" },
    { token: "number", foreground: "ffb478" },
  ],
  colors: {
    ...widgetColors({ surface: "#212127", border: "#3a3a44", chosen: "#2b2950", text: "#ececf1", accent: "#aca8f5" }),
    "editor.background": "#131316",
    "editorLineNumber.foreground": "#8b8b98",
    "editorLineNumber.dimmedForeground": "#8b8b98",
    "editorWarning.foreground": "#ffb478",
  },
});
