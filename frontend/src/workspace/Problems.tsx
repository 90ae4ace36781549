import { Button, Popover } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { Link } from "wouter";
import type { Problem } from "../api/types";
import { pathOfPlace } from "../app/paths";
import type { Place } from "../draft/changes";
import { flowOfFile } from "../draft/files";
import { Prose } from "../ui/Prose";
import { useBot, useProblems } from "./context";
import classes from "./workspace.module.css";

export const placeName = ({ file, line, node, location = [] }: Place) =>
  [flowOfFile(file) ?? (line ? `${file}:${line}` : file), node, location.join(".")].filter(Boolean).join(" › ");

export function ProblemList({ problems, onJump }: { problems: Problem[]; onJump?: () => void }) {
  const { id } = useBot();
  return (
    <ul className={classes.problems} aria-label={t("problems.title")}>
      {problems.map((problem, index) => (
        <li key={index}>
          <Link href={pathOfPlace(id, problem)} onClick={onJump}>
            <IconAlertCircle size={15} />
            <span>
              <Prose>{problem.message}</Prose>
              <small>{placeName(problem)}</small>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function ProblemsButton() {
  const problems = useProblems();
  const [opened, setOpened] = useState(false);
  if (!problems.length) return null;
  return (
    <Popover opened={opened} onChange={setOpened} width={380} shadow="md" position="bottom-end" trapFocus>
      <Popover.Target>
        <Button
          variant="light"
          color="red"
          leftSection={<IconAlertCircle size={16} />}
          onClick={() => setOpened(!opened)}
        >
          {t("problems.count", { count: problems.length })}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={4}>
        <ProblemList problems={problems} onJump={() => setOpened(false)} />
      </Popover.Dropdown>
    </Popover>
  );
}

export function ProblemMark({ count }: { count: number }) {
  if (!count) return null;
  return (
    <IconAlertCircle
      size={15}
      color="var(--mantine-color-error)"
      role="img"
      aria-label={t("problems.count", { count })}
    />
  );
}
