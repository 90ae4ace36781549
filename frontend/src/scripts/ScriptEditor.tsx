import { t } from "i18next";
import { lazy, Suspense } from "react";
import { scriptFile } from "../draft/files";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { Prose } from "../ui/Prose";
import { useProblems } from "../workspace/context";
import type { CodeEditorProps } from "./CodeEditor";
import classes from "./scripts.module.css";

const CodeEditor = lazy(() => import("./CodeEditor"));

/** A script's code, with its problems below. */
export function ScriptEditor(props: CodeEditorProps) {
  const problems = useProblems().filter((problem) => problem.file === scriptFile(props.script));
  return (
    <div className={classes.editor}>
      <div className={classes.code}>
        <Suspense fallback={<Pending />}>
          <CodeEditor {...props} />
        </Suspense>
      </div>
      {problems.map(({ line, message }, index) => (
        <Notice key={index} tone="error">
          <Prose>{line ? t("scripts.atLine", { line, message }) : message}</Prose>
        </Notice>
      ))}
    </div>
  );
}
