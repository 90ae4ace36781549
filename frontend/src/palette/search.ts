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

/** Folds an entry's words once for all keys that are typed, and its texts only when they are needed. */
function matcherOf(entry: Entry) {
  const label = folded(entry.label);
  const withDetail = `${label} ${folded(entry.detail ?? "")}`;
  let texts: [string, Text][] | undefined;

  /** A lower rank is a better fit. */
  return (words: string[], query: string): { rank: number; entry: Entry; found?: Text } | undefined => {
    if (entry.rare && !words.length) return undefined;
    const holdsAll = (text: string) => words.every((word) => text.includes(word));
    const fits = [label === query, label.startsWith(query), holdsAll(label), holdsAll(withDetail)];
    if (fits.includes(true)) return { rank: fits.indexOf(true), entry };
    texts ??= (entry.texts?.() ?? []).map((one) => [folded(one.text), one]);
    const found = texts.find(([text]) => holdsAll(text))?.[1];
    return found && { rank: fits.length, entry, found };
  };
}

function choiceOf(entry: Entry, found: Text | undefined, word = ""): Choice {
  const detail = found ? [entry.detail, excerpt(found.text, word)].filter(Boolean).join(" · ") : entry.detail;
  return { ...entry, detail, run: () => entry.run(found) };
}

/** Groups stay together, and the one with the best fit comes first. */
export function searchIn(entries: Entry[]): (typed: string) => Choice[] {
  const matchers = entries.map(matcherOf);
  return (typed) => {
    const words = wordsOf(folded(typed));
    const query = words.join(" ");
    const ranked = matchers.flatMap((match) => match(words, query) ?? []).sort((a, b) => a.rank - b.rank);
    const groups = [...new Set(ranked.map(({ entry }) => entry.group))];
    const most = words.length && groups.length > 1 ? MAX_IN_GROUP : MAX_ALONE;
    return groups
      .flatMap((group) => ranked.filter(({ entry }) => entry.group === group).slice(0, most))
      .map(({ entry, found }) => choiceOf(entry, found, words[0]));
  };
}
