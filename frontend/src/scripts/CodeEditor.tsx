import { useComputedColorScheme } from "@mantine/core";
import { t } from "i18next";
import { useEffect, useRef, type KeyboardEvent } from "react";
import { MONOSPACE } from "../app/theme";
import { useBot } from "../workspace/context";
import { modelOf } from "./models";
import { editor } from "./monaco";

export interface CodeEditorProps {
  script: string;
  /** For narrow places. */
  compact?: boolean;
  /** Puts the cursor on this line. */
  line?: number;
}

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: MONOSPACE,
  fontSize: 13,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  padding: { top: 8, bottom: 8 },
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastLine: false,
  scrollbar: {
    alwaysConsumeMouseWheel: false,
    verticalScrollbarSize: 8,
    horizontalScrollbarSize: 8,
    useShadows: false,
  },
  stickyScroll: { enabled: false },
  // Suggestions are mere words from the text, so Enter should start a line.
  acceptSuggestionOnEnter: "off",
};

const COMPACT: typeof OPTIONS = {
  fontSize: 12,
  folding: false,
  wordWrap: "on",
  wrappingIndent: "same",
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 8,
};

/** With nothing left to undo, Monaco lets the key through, and it would then undo an edit elsewhere in the draft. */
function keepUndoKeys(event: KeyboardEvent) {
  if (event.key.toLowerCase() === "z") event.stopPropagation();
}

export default function CodeEditor({ script, compact, line }: CodeEditorProps) {
  const { draft } = useBot();
  const frame = useRef<HTMLDivElement>(null);
  const scheme = useComputedColorScheme("light", { getInitialValueInEffect: false });

  useEffect(() => editor.setTheme(scheme), [scheme]);
  useEffect(() => {
    if (!frame.current) return;
    const view = editor.create(frame.current, {
      ...OPTIONS,
      ...(compact && COMPACT),
      model: modelOf(draft, script),
      ariaLabel: t("scripts.code", { script }),
    });
    if (line) {
      view.setPosition({ lineNumber: line, column: 1 });
      view.revealLineInCenter(line);
      view.focus();
    }
    return () => view.dispose();
  }, [draft, script, compact, line]);

  return <div ref={frame} className="nokey" style={{ height: "100%" }} onKeyDown={keepUndoKeys} />;
}
