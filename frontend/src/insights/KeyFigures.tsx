/** The period's key figures. Each is a button that charts it. */
import { UnstyledButton } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { Chart, type Series } from "./Chart";
import classes from "./insights.module.css";
import { MEASURES, nameOf, seriesOf, type Measure } from "./measures";
import type { Overview } from "./queries";

const KEYS = ["conversations", "messages", "completion", "unclaimed", "rejections", "failures"] as const;
type Key = (typeof KEYS)[number];

/** A rate is charted as the counts behind it, which a quiet day does not distort. */
function charted(key: Key): Series[] {
  if (key === "unclaimed") return [{ ...seriesOf(key), of: (f) => f.unclaimed }];
  if (key !== "completion") return [seriesOf(key, key === "failures" ? "bad" : "main")];
  return [
    { label: t("insights.funnel.completed"), tone: "good", of: (f) => f.forms_completed },
    { label: t("insights.funnel.stopped"), tone: "bad", of: (f) => f.forms_stopped },
    { label: t("insights.funnel.in_progress"), tone: "soft", of: (f) => f.forms_in_progress },
  ];
}

function Trend({ measure: { of, format, lessIsBetter }, overview }: { measure: Measure; overview: Overview }) {
  const [now, before] = [of(overview.total), of(overview.previous)];
  if (now === null || before === null || !overview.previous.messages) return null;
  return (
    <span title={t("insights.trendHint")}>
      {format(now) !== format(before) && (
        <span aria-hidden data-better={now < before === !!lessIsBetter}>
          {now < before ? "▼ " : "▲ "}
        </span>
      )}
      {t("insights.trend", { before: format(before) })}
    </span>
  );
}

export function KeyFigures({ overview }: { overview: Overview }) {
  const [shown, show] = useState<Key>("conversations");
  return (
    <section className={classes.card} data-wide aria-label={t("insights.figures")}>
      <div className={classes.figures}>
        {KEYS.map((key) => (
          <UnstyledButton key={key} aria-pressed={key === shown} onClick={() => show(key)}>
            <small>{nameOf(key)}</small>
            <strong>{MEASURES[key].format(MEASURES[key].of(overview.total))}</strong>
            <small>
              <Trend measure={MEASURES[key]} overview={overview} />
            </small>
          </UnstyledButton>
        ))}
      </div>
      <Chart title={nameOf(shown)} overview={overview} series={charted(shown)} height={220} />
    </section>
  );
}
