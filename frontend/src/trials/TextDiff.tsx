import { diffWordsWithSpace } from "diff";
import { useMemo } from "react";
import classes from "./trials.module.css";

const PATIENCE_MS = 200;

/** Where little is left of a text, the words that happen to match only get in the way. */
function wordChanges(before: string, after: string) {
  const changes = diffWordsWithSpace(before, after, { timeout: PATIENCE_MS }) ?? [];
  const kept = changes.map(({ added, removed, value }) => (added || removed ? "" : value)).join("");
  return kept.length > Math.min(before.length, after.length) / 2 ? changes : undefined;
}

export function TextDiff({ before, after }: { before: string; after: string }) {
  const changes = useMemo(() => wordChanges(before, after), [before, after]);
  return (
    <p className={classes.diff}>
      {changes?.map(({ added, removed, value }, index) => {
        const Mark = added ? "ins" : removed ? "del" : "span";
        return <Mark key={index}>{value}</Mark>;
      }) ?? (
        <>
          <del>{before}</del>
          {before && after && "\n"}
          <ins>{after}</ins>
        </>
      )}
    </p>
  );
}
