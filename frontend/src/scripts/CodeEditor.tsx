import { useComputedColorScheme } from "@mantine/core";
import { t } from "i18next";
import { useEffect, useRef, useState } from "react";
import { MONOSPACE } from "../app/theme";
import { own } from "../draft/objects";
import { useMay } from "../team/roles";
import { useBot, useDraft } from "../workspace/context";
import classes from "./assist/assist.module.css";
import { HintList } from "./assist/HintList";
import { keepUndoKeys, leaveByEscapeAndTab, withholdPaletteKey } from "./assist/keys";
import "./assist/providers";
import { useLineJump } from "./assist/useLineJump";
import { openScript, type OpenScript } from "./models";
import { editor } from "./monaco";

export interface CodeEditorProps {
  script: string;
  /** For narrow places. */
  compact?: boolean;
  /** Puts the cursor on this line. */
  line?: number;
  /** Takes the focus, and leaves the cursor where it last was. */
  autoFocus?: boolean;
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
  acceptSuggestionOnEnter: "smart",
  wordBasedSuggestions: "off",
  // The names of fields and slots stand in strings.
  quickSuggestions: { other: true, strings: true, comments: false },
  // Scripts hold the bot's own sentences, with their dashes and quotation marks.
  unicodeHighlight: { ambiguousCharacters: false },
};

const COMPACT: typeof OPTIONS = {
  fontSize: 12,
  folding: false,
  wordWrap: "on",
  wrappingIndent: "same",
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 8,
};

interface Shown {
  script: OpenScript;
  view: editor.IStandaloneCodeEditor;
}

function show(script: OpenScript, frame: HTMLElement, compact?: boolean) {
  const widgets = document.body.appendChild(document.createElement("div"));
  widgets.className = `monaco-editor nokey ${classes.widgets}`;
  const view = editor.create(frame, {
    ...OPTIONS,
    ...(compact && COMPACT),
    model: script.model,
    overflowWidgetsDomNode: widgets,
    ariaLabel: t("code.label", { script: script.name }),
  });
  view.restoreViewState(script.viewState);
  leaveByEscapeAndTab(view);
  // Not on leaving: by then the frame has no size, and a second editor of the script may be opening.
  const remember = () => frame.isConnected && Object.assign(script, { viewState: view.saveViewState() });
  view.onDidChangeCursorSelection(remember);
  view.onDidScrollChange(remember);
  // The list of hints takes its room from the editor.
  view.onDidLayoutChange(() => {
    const cursor = view.getPosition();
    if (cursor && view.hasTextFocus()) view.revealPosition(cursor);
  });
  view.onDidDispose(() => widgets.remove());
  return view;
}

export default function CodeEditor({ script: name, compact, line, autoFocus }: CodeEditorProps) {
  const bot = useBot();
  const mayEdit = useMay("author");
  const exists = useDraft((state) => own(state.files.scripts, name) !== undefined);
  const frame = useRef<HTMLDivElement>(null);
  const [latest, setLatest] = useState<Shown>();
  const shown = exists && latest?.script.name === name ? latest : undefined;
  const scheme = useComputedColorScheme("light", { getInitialValueInEffect: false });

  useEffect(() => editor.setTheme(scheme), [scheme]);
  useEffect(() => {
    if (!frame.current || !exists) return;
    const script = openScript(bot, name);
    const view = show(script, frame.current, compact);
    if (autoFocus) view.focus();
    setLatest({ script, view });
    return () => view.dispose();
  }, [bot, name, exists, compact, autoFocus]);
  useEffect(() => shown?.view.updateOptions({ readOnly: !mayEdit }), [shown, mayEdit]);
  useLineJump(shown?.view, line);

  return (
    <div className={`nokey ${classes.editor}`}>
      {/* Monaco's context menu lies in this frame, and finds the theme's colours by that class. */}
      <div
        ref={frame}
        className={`monaco-component ${classes.code}`}
        onKeyDown={keepUndoKeys}
        onKeyDownCapture={withholdPaletteKey}
      />
      {shown && mayEdit && <HintList {...shown} />}
    </div>
  );
}
