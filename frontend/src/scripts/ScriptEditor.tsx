import { Suspense } from "react";
import { lazily } from "../ui/lazily";
import { Pending } from "../ui/Pending";
import type { CodeEditorProps } from "./CodeEditor";
import { loadMonaco } from "./loadMonaco";
import classes from "./scripts.module.css";

const CodeEditor = lazily(async () => {
  await loadMonaco();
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
