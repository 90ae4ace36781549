import { Textarea } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import type { ScriptKind } from "../draft/scripts";
import { ChunkTester } from "./ChunkTester";
import { Outcome } from "./Outcome";
import { Effects, FailureNotice } from "./Report";
import WordDiff from "../ui/WordDiff";
import classes from "./trials.module.css";

interface Props {
  kind: ScriptKind;
  sample: string;
  /** The sample that `result` is of. */
  tried: string;
  result: Schemas["ReplyResult"] | undefined;
  onChange: (sample: string) => void;
}

export function ReplyTrial({ kind, sample, tried, result, onChange }: Props) {
  const streams = kind === "stream" || kind === "advanced_stream";
  return (
    <>
      <div className={classes.columns}>
        <Textarea
          label={t("trials.sample")}
          minRows={3}
          maxRows={8}
          value={sample}
          onChange={(event) => onChange(event.target.value)}
        />
        <Outcome
          title={t(result?.sent === tried ? "trials.sentUnchanged" : "trials.sent")}
          waiting={!result && t(streams ? "trials.hints.stream" : "trials.hints.reply")}
        >
          {result && (
            <>
              {result.sent === null ? t("trials.failsClosed") : <WordDiff before={tried} after={result.sent} />}
              <FailureNotice failure={result.report.failure} />
              <Effects report={result.report} />
            </>
          )}
        </Outcome>
      </div>
      {result?.chunks && <ChunkTester key={tried} sample={tried} results={result.chunks} />}
    </>
  );
}
