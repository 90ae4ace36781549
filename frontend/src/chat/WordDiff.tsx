import { diffWordsWithSpace } from "diff";
import { useMemo } from "react";
import classes from "./WordDiff.module.css";

const PATIENCE_MS = 200;

export default function WordDiff({ before, after }: { before: string; after: string }) {
  const changes = useMemo(
    () =>
      diffWordsWithSpace(before, after, { timeout: PATIENCE_MS }) ?? [
        { value: before, removed: true, added: false },
        { value: after, removed: false, added: true },
      ],
    [before, after],
  );
  return (
    <p className={classes.diff}>
      {changes.map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        return removed ? <del key={index}>{value}</del> : value;
      })}
    </p>
  );
}
