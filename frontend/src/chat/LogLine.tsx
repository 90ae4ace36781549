import { memo } from "react";
import type { ChatEvent } from "../api/types";
import { ScriptLink, WithFrames } from "./links";
import classes from "./LogLine.module.css";

interface Props {
  event: Extract<ChatEvent, { type: "ScriptLogEvent" | "FailureEvent" }>;
  className?: string;
}

export const LogLine = memo(function LogLine({ event: { type, payload }, className }: Props) {
  const level = type === "FailureEvent" ? "ERROR" : payload.level;
  return (
    <div className={className}>
      <strong className={classes.level} data-level={level}>
        {level}
      </strong>{" "}
      {payload.script && <ScriptLink script={payload.script} line={payload.line} />}
      <pre className={classes.text}>
        <WithFrames text={(type === "FailureEvent" && payload.traceback) || payload.message} />
      </pre>
    </div>
  );
});
