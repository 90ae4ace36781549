import { Button, UnstyledButton } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle, IconCheck } from "@tabler/icons-react";
import { t } from "i18next";
import { useStore } from "zustand";
import { Prose } from "../../ui/Prose";
import type { OpenScript } from "../models";
import type { editor } from "../monaco";
import classes from "./assist.module.css";
import type { Hint } from "./hints";
import { editsOf } from "./providers";
import { rangeOf } from "./requests";

interface Props {
  script: OpenScript;
  view: editor.IStandaloneCodeEditor;
}

/** What is wrong with the script, under its editor. What is merely unused is only faded in the code. */
export function HintList({ script, view }: Props) {
  const { hints, leftOut, current, failure } = useStore(script.hints);
  const listed = (hints ?? []).filter((hint) => hint.severity !== "unused");
  const errors = listed.filter((hint) => hint.severity === "error").length;
  const others = listed.length - errors + leftOut;
  const counts = [errors && t("code.errors", { count: errors }), others && t("code.others", { count: others })];
  const summary = hints ? counts.filter(Boolean).join(", ") || t("code.clean") : t("code.checking");

  function jumpTo({ span }: Hint) {
    view.setPosition({ lineNumber: span.line, column: span.column });
    view.revealRangeInCenterIfOutsideViewport(rangeOf(span));
    view.focus();
  }

  function mend(hint: Hint) {
    jumpTo(hint);
    if (!hint.fix || !script.hints.getState().current) return;
    view.pushUndoStop();
    view.executeEdits("quick fix", editsOf(hint.fix));
    view.pushUndoStop();
  }

  function format() {
    view.focus();
    void view.getAction("editor.action.formatDocument")?.run();
  }

  return (
    <>
      {listed.length > 0 && (
        <ul className={classes.hints} aria-label={t("code.hints")}>
          {listed.map((hint, index) => (
            <li key={index} data-severity={hint.severity}>
              <UnstyledButton className={classes.hint} onClick={() => jumpTo(hint)}>
                {hint.severity === "error" ? <IconAlertCircle size={14} /> : <IconAlertTriangle size={14} />}
                <span className={classes.line}>{t("code.line", { line: hint.span.line })}</span>
                <span className={classes.message} title={hint.message}>
                  <Prose>{hint.message}</Prose>
                </span>
              </UnstyledButton>
              {hint.fix && (
                <Button variant="subtle" size="compact-xs" aria-disabled={!current} onClick={() => mend(hint)}>
                  {hint.fix.title}
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
      <div className={classes.status}>
        <span
          className={classes.summary}
          aria-live="polite"
          data-failed={!!failure || undefined}
          title={failure ?? undefined}
        >
          {hints && !failure && !listed.length && <IconCheck size={13} />}
          <span>{failure ?? summary}</span>
        </span>
        <span className={classes.leave}>{t("code.leave")}</span>
        <Button variant="subtle" color="gray" size="compact-xs" onClick={format}>
          {t("code.format")}
        </Button>
      </div>
    </>
  );
}
