/** Monaco with Python alone. Only the lazily loaded CodeEditor may import this. */
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/python/register";

import { editor } from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";

export { editor, MarkerSeverity } from "monaco-editor/editor";

// Left to itself Monaco starts its worker from a blob, which the content security policy forbids.
self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

editor.defineTheme("light", {
  base: "vs",
  inherit: true,
  rules: [
    { token: "keyword", foreground: "5a54d9" },
    { token: "string", foreground: "0b7a5b" },
    { token: "comment", foreground: "70707c" },
    { token: "number", foreground: "b8480b" },
  ],
  colors: { "editor.background": "#ffffff", "editorLineNumber.foreground": "#8b8b98" },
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
  colors: { "editor.background": "#131316", "editorLineNumber.foreground": "#70707c" },
});
