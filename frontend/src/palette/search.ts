/** Finds entries by their name and by their texts, whatever the letter case and accents. */
import type { Location } from "../draft/problems";
import type { Choice } from "./store";

export interface Text {
  text: string;
  location?: Location;
  line?: number;
}

export interface Entry extends Omit<Choice, "run"> {
  /** Searched if the name does not fit. `run` then gets the one that did. */
  texts?: () => Text[];
  /** Left out until something is typed. */
  rare?: boolean;
  run: (found?: Text) => void;
}

/** These name a type or another node, and say nothing of this one. */
const NO_TEXT = new Set(["id", "type", "next", "on_error", "on_give_up", "not_found", "on_timeout", "mode", "source"]);

export function textsIn(value: unknown, location: Location = []): Text[] {
  if (typeof value === "string") return [{ text: value, location }];
  if (!value || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => (NO_TEXT.has(key) ? [] : textsIn(inner, [...location, key])));
}

const MAX_IN_GROUP = 12;
const MAX_ALONE = 60;
const LEAD_IN = 24;
const MAX_EXCERPT = 120;

export const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const wordsOf = (query: string) => query.split(/\s+/).filter(Boolean);

function excerpt(text: string, word: string): string {
  const start = Math.max(folded(text).indexOf(word) - LEAD_IN, 0);
  return `${start ? "…" : ""}${text.slice(start, start + MAX_EXCERPT).trim()}`;
}

/** A lower rank is a better fit. */
function match(entry: Entry, words: string[]): { rank: number; choice: Choice } | undefined {
  const holdsAll = (text: string) => words.every((word) => text.includes(word));
  const [label, query] = [folded(entry.label), words.join(" ")];
  const fits = [
    label === query,
    label.startsWith(query),
    holdsAll(label),
    holdsAll(`${label} ${folded(entry.detail ?? "")}`),
  ];
  if (fits.includes(true)) return { rank: fits.indexOf(true), choice: { ...entry, run: () => entry.run() } };
  const found = entry.texts?.().find(({ text }) => holdsAll(folded(text)));
  if (!found) return undefined;
  const detail = [entry.detail, excerpt(found.text, words[0] ?? "")].filter(Boolean).join(" · ");
  return { rank: fits.length, choice: { ...entry, detail, run: () => entry.run(found) } };
}

/** Groups stay together, and the one with the best fit comes first. */
export function search(entries: Entry[], query: string): Choice[] {
  const words = wordsOf(folded(query));
  const matches = entries.flatMap((entry) => (words.length || !entry.rare ? (match(entry, words) ?? []) : []));
  const ranked = matches.sort((a, b) => a.rank - b.rank).map(({ choice }) => choice);
  const groups = [...new Set(ranked.map(({ group }) => group))];
  const most = words.length && groups.length > 1 ? MAX_IN_GROUP : MAX_ALONE;
  return groups.flatMap((group) => ranked.filter((choice) => choice.group === group).slice(0, most));
}
