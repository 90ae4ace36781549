import { Tooltip } from "@mantine/core";
import { Link } from "wouter";
import type { Problem } from "../api/types";
import { pathOfPlace } from "../app/paths";
import { Prose } from "../ui/Prose";
import { useBot } from "../workspace/context";
import { ProblemMark } from "../workspace/Problems";
import classes from "./Cards.module.css";

/** A card's problems. Pointing shows their messages, and a click leads to the first. */
export function Faults({ first, problems }: { first: Problem; problems: Problem[] }) {
  const messages = problems.map(({ message }, index) => (
    <div key={index}>
      <Prose>{message}</Prose>
    </div>
  ));
  return (
    <Tooltip label={messages} multiline maw={320} openDelay={100} position="top">
      <Link
        href={pathOfPlace(useBot().id, first)}
        className={`${classes.faults} nodrag`}
        tabIndex={-1}
        onClick={(event) => event.stopPropagation()}
      >
        <ProblemMark count={problems.length} />
        {problems.length > 1 && <span aria-hidden>{problems.length}</span>}
      </Link>
    </Tooltip>
  );
}
