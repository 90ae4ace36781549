import { lazy, Suspense } from "react";
import { language } from "../i18n/language";
import { Pending } from "../ui/Pending";
import type { CodeEditorProps } from "./CodeEditor";
import classes from "./scripts.module.css";

const CodeEditor = lazy(async () => {
  // Monaco reads its own wording once, as it loads.
  if (language === "de") await import("monaco-editor/nls/lang/de");
  return import("./CodeEditor");
});

/** A script's code, with its problems and hints below. */
export function ScriptEditor(props: CodeEditorProps) {
  return (
    <div className={classes.editor}>
      <div className={classes.code}>
        <Suspense fallback={<Pending />}>
          <CodeEditor {...props} />
        </Suspense>
      </div>
    </div>
  );
}
