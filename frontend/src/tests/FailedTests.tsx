import { t } from "i18next";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { testOfFile } from "../draft/files";
import { own } from "../draft/objects";
import { Prose } from "../ui/Prose";
import { useBot, useDraft } from "../workspace/context";
import { titleOf } from "./names";
import { StateIcon } from "./StateIcon";
import { subjectLabel } from "./subjects";
import classes from "./tests.module.css";

type Result = Schemas["ConversationResult"];

function firstCause({ problems, steps }: Result) {
  const step = steps.find(({ differences }) => differences.length);
  const subjects = [...new Set(step?.differences.map(({ subject }) => subjectLabel(subject)))].join(", ");
  return step ? `${t("tests.step.title", { number: step.number })}: ${subjects}` : (problems[0]?.message ?? "");
}

export function FailedTests({ results, onJump }: { results: Result[]; onJump?: () => void }) {
  const { id } = useBot();
  const tests = useDraft((state) => state.files.tests);
  const nameOf = (file = "") => titleOf(file, own(tests, file) ?? {});
  return (
    <ul className={classes.rows} aria-label={t("tests.failing")}>
      {results.map((result) => (
        <li key={result.file}>
          <Link href={paths.tests(id, testOfFile(result.file))} onClick={onJump}>
            <StateIcon passed={false} />
            <span>{nameOf(testOfFile(result.file))}</span>
            <small>
              <Prose>{firstCause(result)}</Prose>
            </small>
          </Link>
        </li>
      ))}
    </ul>
  );
}
