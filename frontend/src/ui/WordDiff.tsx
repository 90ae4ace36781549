import { useMemo } from "react";
import { wordChanges } from "./wordChanges";
import classes from "./WordDiff.module.css";

/** Both texts in one, or one side alone. */
export function MarkedWords({ before, after, only }: { before: string; after: string; only?: "before" | "after" }) {
  const changes = useMemo(() => wordChanges(before, after), [before, after]);
  if (only && !changes) return only === "before" ? before : after;
  const wholly = [
    { value: before && after ? `${before}\n` : before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (changes ?? wholly).map(({ value, added, removed }, index) => {
    if (added) return value && only !== "before" && <ins key={index}>{value}</ins>;
    return removed ? value && only !== "after" && <del key={index}>{value}</del> : value;
  });
}

export default function WordDiff(texts: { before: string; after: string }) {
  return (
    <p className={classes.diff}>
      <MarkedWords {...texts} />
    </p>
  );
}
