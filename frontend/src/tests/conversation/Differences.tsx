import { Button } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { t } from "i18next";
import type { Schemas } from "../../api/types";
import { Prose } from "../../ui/Prose";
import { MarkedWords } from "../../ui/WordDiff";
import { acceptance, type StepResult } from "../steps";
import { subjectLabel } from "../subjects";
import type { Step } from "../useTestEditing";
import classes from "./conversation.module.css";

/** The server gives each value as JSON. A text that the bot says reads better without its quotes. */
const unquoted = (line: string) => (/^"(?:[^"\\]|\\.)*"$/.test(line) ? (JSON.parse(line) as string) : line);

function Sides({ difference: { subject, expected, actual } }: { difference: Schemas["Difference"] }) {
  const isProse = !subject.includes(".") && subject !== "events";
  const [before = "", after = ""] = [expected, actual].map((lines) =>
    (isProse ? lines.map(unquoted) : lines).join("\n"),
  );
  const compared = expected.length > 0 || subject === "bot" || subject === "buttons";
  const side = (text: string, only: "before" | "after") => (
    <dd data-code={!isProse || undefined}>
      {text ? <MarkedWords before={before} after={after} only={only} /> : <i>{t("tests.difference.nothing")}</i>}
    </dd>
  );
  return (
    <dl>
      {compared && (
        <>
          <dt>{t("tests.difference.expected")}</dt>
          {side(before, "before")}
        </>
      )}
      <dt>{t("tests.difference.actual")}</dt>
      {side(after, "after")}
    </dl>
  );
}

interface Props {
  result: StepResult;
  stale: boolean;
  onAccept: (change: (step: Step) => void) => void;
}

export function Differences({ result, stale, onAccept }: Props) {
  return result.differences.map((difference, index) => {
    const way = acceptance(difference.subject, result);
    const label = subjectLabel(difference.subject);
    return (
      <div key={index} role="group" aria-label={label} className={classes.difference} data-stale={stale || undefined}>
        <div>
          <strong>{label}</strong>
          {way && (
            <Button
              variant="default"
              size="compact-xs"
              fw={500}
              leftSection={<IconCheck size={14} />}
              onClick={() => onAccept(way.apply)}
            >
              {t(`tests.difference.${way.key}`)}
            </Button>
          )}
        </div>
        {difference.message && (
          <p>
            <Prose>{difference.message}</Prose>
          </p>
        )}
        {difference.expected.length + difference.actual.length > 0 && <Sides difference={difference} />}
      </div>
    );
  });
}
