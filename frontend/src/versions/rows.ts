/** Two texts as rows that show them side by side. */
import { diffArrays } from "diff";

interface Line {
  number: number;
  text: string;
}

export interface Row {
  changed: boolean;
  left?: Line;
  right?: Line;
}

/** Unchanged rows far from any change. */
export interface Fold {
  folded: Row[];
}

const CONTEXT = 3;
const PATIENCE_MS = 1000;

const linesOf = (text: string | null) => (text ? text.replace(/\n$/, "").split("\n") : []);

export function rowsOf(before: string | null, after: string | null): (Row | Fold)[] {
  const [old, current] = [linesOf(before), linesOf(after)];
  const wholly = [
    { value: old, removed: true, added: false },
    { value: current, removed: false, added: true },
  ];
  const parts = diffArrays(old, current, { timeout: PATIENCE_MS }) ?? wholly;
  const blocks: { changed: boolean; left: Line[]; right: Line[] }[] = [];
  const counts = { left: 0, right: 0 };
  for (const { value, added, removed } of parts) {
    const changed = added || removed;
    const last = blocks.at(-1);
    const block = last?.changed === changed ? last : { changed, left: [], right: [] };
    if (block !== last) blocks.push(block);
    for (const text of value) {
      if (!added) block.left.push({ number: ++counts.left, text });
      if (!removed) block.right.push({ number: ++counts.right, text });
    }
  }
  return blocks.flatMap(({ changed, left, right }, index): (Row | Fold)[] => {
    const length = Math.max(left.length, right.length);
    const rows = Array.from({ length }, (_, at) => ({ changed, left: left[at], right: right[at] }));
    const from = index === 0 ? 0 : CONTEXT;
    const to = index === blocks.length - 1 ? length : length - CONTEXT;
    if (changed || to - from < CONTEXT || blocks.length === 1) return rows;
    return [...rows.slice(0, from), { folded: rows.slice(from, to) }, ...rows.slice(to)];
  });
}
