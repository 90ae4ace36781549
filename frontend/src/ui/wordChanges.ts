import { diffWordsWithSpace } from "diff";

const MOST_CHANGED_WORDS = 600;

/** Undefined where little is left of a text: the words that happen to match would only get in the way. */
export function wordChanges(before: string, after: string) {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_CHANGED_WORDS }) ?? [];
  const kept = changes.map(({ added, removed, value }) => (added || removed ? "" : value.trim())).join("");
  return kept.length * 4 > Math.min(before.trim().length, after.trim().length) ? changes : undefined;
}
