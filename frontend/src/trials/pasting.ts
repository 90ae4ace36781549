/** Rows as a spreadsheet puts them on the clipboard. */
import type { Row } from "./samples";

// A cell that holds a tab, a line break or a quote comes in quotes.
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/g;

export function gridOf(text: string): string[][] {
  const grid: string[][] = [];
  let line: string[] = [];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(CELL)) {
    line.push(quoted?.replaceAll('""', '"').replaceAll("\n", " ") ?? plain ?? "");
    if (end === "\t") continue;
    grid.push(line);
    line = [];
    if (!end) break;
  }
  return grid;
}

/** The grid lands with its corner on that cell. A first line of the fields' names says which column is which. */
export function pasted(rows: Row[], names: string[], grid: string[][], top: number, left: number): Row[] {
  const headings = (grid[0] ?? []).map((cell) =>
    names.find((name) => name.toLowerCase() === cell.trim().toLowerCase()),
  );
  const hasHeadings = grid.length > 1 && headings.filter(Boolean).length >= Math.min(headings.length, names.length);
  const targets = hasHeadings ? headings : names.slice(left);
  const lines = grid.slice(hasHeadings ? 1 : 0).map((line, index) => ({
    ...rows[top + index],
    ...Object.fromEntries(line.flatMap((cell, at) => (targets[at] ? [[targets[at], cell] as const] : []))),
  }));
  return [...rows.slice(0, top), ...lines, ...rows.slice(top + lines.length)];
}
