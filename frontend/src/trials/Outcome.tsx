import { Input } from "@mantine/core";
import type { PropsWithChildren } from "react";
import classes from "./trials.module.css";

/** The box for a result. Until there is one, it says what will appear there. */
export function Outcome({ title, waiting, children }: PropsWithChildren<{ title: string; waiting: string | false }>) {
  return (
    <div role="group" aria-label={title} className={classes.outcome}>
      <Input.Label component="div" size="xs">
        {title}
      </Input.Label>
      <div className={waiting ? classes.waiting : classes.result}>{waiting || children}</div>
    </div>
  );
}
