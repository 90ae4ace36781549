/** What is worked out from the figures, for the row of key figures and for the table of deployments. */
import { t } from "i18next";
import type { Series } from "./Chart";
import { duration, percent, share, whole, type Format } from "./format";
import type { Figures } from "./queries";

export interface Measure {
  of: (figures: Figures) => number | null;
  format: Format;
  lessIsBetter?: boolean;
}

function tokensEach({ prompt_tokens, completion_tokens, conversations }: Figures) {
  return prompt_tokens === null ? null : share(prompt_tokens + (completion_tokens ?? 0), conversations);
}

export const MEASURES = {
  conversations: { of: (f) => f.conversations, format: whole },
  messages: { of: (f) => f.messages, format: whole },
  completion: { of: (f) => share(f.forms_completed, f.forms_completed + f.forms_stopped), format: percent },
  unclaimed: { of: (f) => share(f.unclaimed, f.messages), format: percent, lessIsBetter: true },
  rejections: { of: (f) => f.rejections, format: whole, lessIsBetter: true },
  failures: { of: (f) => f.failures, format: whole, lessIsBetter: true },
  rejectionRate: { of: (f) => share(f.rejections, f.messages), format: percent },
  failureRate: { of: (f) => share(f.failures, f.messages), format: percent },
  median: { of: (f) => f.median_milliseconds, format: duration },
  p95: { of: (f) => f.p95_milliseconds, format: duration },
  tokensEach: { of: tokensEach, format: whole },
  handovers: { of: (f) => f.handovers_began, format: whole },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

export const nameOf = (measure: MeasureName) => t(`insights.measures.${measure}`);

export const seriesOf = (measure: MeasureName, tone: Series["tone"] = "main"): Series => ({
  label: nameOf(measure),
  tone,
  of: MEASURES[measure].of,
});
