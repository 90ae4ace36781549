import { t } from "i18next";
import type { CSSProperties } from "react";
import type { Schemas } from "../api/types";

export type Rule = Schemas["RedactRule"];

export const phrasesOf = ({ phrase, phrases }: Rule) => phrases ?? (phrase ? [phrase] : []);

export function nameOf(rule: Rule) {
  if (rule.preset) return t(`redaction.presets.${rule.preset}`);
  if (typeof rule.pattern === "string") return t("redaction.pattern");
  return t("redaction.phraseCount", { count: phrasesOf(rule).length });
}

export const gistOf = (rule: Rule) => rule.pattern ?? phrasesOf(rule).slice(0, 12).join(" · ");

const TONES = ["iris", "teal", "orange", "pink", "cyan", "lime"];

/** The colour that ties a rule to its matches in the preview. */
export const toneOf = (index: number) =>
  ({ "--tone": `var(--mantine-color-${TONES[index % TONES.length] ?? ""}-5)` }) as CSSProperties;
