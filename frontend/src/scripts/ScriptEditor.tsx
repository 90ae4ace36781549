import { lazyPage } from "../ui/lazily";
import type { CodeEditorProps } from "./CodeEditor";
import { loadMonaco } from "./loadMonaco";
import classes from "./scripts.module.css";

const CodeEditor = lazyPage(async () => {
  await loadMonaco();
  return import("./CodeEditor");
});

/** A script's code, with its problems and hints below. */
export function ScriptEditor(props: CodeEditorProps) {
  return (
    <div className={classes.editor}>
      <div className={classes.code}>
        <CodeEditor {...props} />
      </div>
    </div>
  );
}
