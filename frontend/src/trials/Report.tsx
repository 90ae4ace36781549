/** What a script has logged, said and set, and where it has failed. */
import { Anchor } from "@mantine/core";
import { t } from "i18next";
import { createContext, use } from "react";
import { Link } from "wouter";
import type { Problem, Schemas } from "../api/types";
import { pathOfPlace, paths } from "../app/paths";
import { scriptOfFile } from "../draft/files";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";
import { useBot } from "../workspace/context";
import classes from "./trials.module.css";

/** The script beside the trial, whose lines are shown in place. */
export const ShowLine = createContext<{ script: string; showLine: (line: number) => void } | null>(null);

function LineLink({ script, line }: { script: string; line: number | null | undefined }) {
  const { id } = useBot();
  const beside = use(ShowLine);
  if (beside?.script !== script) {
    return (
      <Anchor component={Link} href={paths.script(id, script, line)} className={classes.line} inherit>
        {line ? `${script}:${line}` : script}
      </Anchor>
    );
  }
  if (!line) return null;
  return (
    <Anchor component="button" type="button" className={classes.line} inherit onClick={() => beside.showLine(line)}>
      {t("trials.line", { line })}
    </Anchor>
  );
}

export function FailureText({ failure }: { failure: Schemas["Failure"] }) {
  return (
    <span>
      <Prose>{failure.message}</Prose> {failure.script && <LineLink script={failure.script} line={failure.line} />}
    </span>
  );
}

export function FailureNotice({ failure }: { failure: Schemas["Failure"] | null }) {
  if (!failure) return null;
  return (
    <Notice tone="error">
      <FailureText failure={failure} />
    </Notice>
  );
}

export function Obstacles({ problems }: { problems: Problem[] }) {
  const { id } = useBot();
  return problems.map((problem, index) => {
    const script = scriptOfFile(problem.file);
    return (
      <Notice key={index} tone="error">
        {t("trials.cannotRun")} <Prose>{problem.message}</Prose>{" "}
        {script ? (
          <LineLink script={script} line={problem.line} />
        ) : (
          <Anchor component={Link} href={pathOfPlace(id, problem)} className={classes.line} inherit>
            {problem.node ?? t("workspace.settings")}
          </Anchor>
        )}
      </Notice>
    );
  });
}

export const Value = ({ of }: { of: unknown }) => <code className={classes.value}>{JSON.stringify(of)}</code>;

export function Values({ of }: { of: Record<string, unknown> }) {
  return Object.entries(of).map(([name, value]) => (
    <code key={name} className={classes.value}>
      {name} = {JSON.stringify(value)}
    </code>
  ));
}

export const hasEffects = ({ logs, said, slots }: Schemas["TrialReport"]) =>
  logs.length + said.length + Object.keys(slots).length > 0;

export function Effects({ report }: { report: Schemas["TrialReport"] }) {
  if (!hasEffects(report)) return null;
  return (
    <dl className={classes.effects}>
      {report.said.map(({ text, buttons, data }, index) => (
        <div key={`said ${index}`}>
          <dt>{t("trials.says")}</dt>
          <dd>
            {data === undefined ? <span>{text}</span> : <Value of={data} />}
            {buttons.map(({ title, payload }, at) => (
              <span key={at} className={classes.button} title={payload}>
                {title}
              </span>
            ))}
          </dd>
        </div>
      ))}
      {Object.keys(report.slots).length > 0 && (
        <div>
          <dt>{t("trials.sets")}</dt>
          <dd>
            <Values of={report.slots} />
          </dd>
        </div>
      )}
      {report.logs.map(({ script, line, level, message }, index) => (
        <div key={`log ${index}`}>
          <dt>{level.toLowerCase()}</dt>
          <dd>
            <span>
              <samp>{message}</samp> <LineLink script={script} line={line} />
            </span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
