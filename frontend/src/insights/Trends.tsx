/** Reply time, tokens and handovers over the period. */
import { t } from "i18next";
import type { ComponentProps } from "react";
import { Chart, Legend, type Series } from "./Chart";
import { duration, whole } from "./format";
import classes from "./insights.module.css";
import { nameOf, seriesOf } from "./measures";
import { Card, Nothing } from "./parts";
import type { Overview } from "./queries";

interface Props extends ComponentProps<typeof Chart> {
  /** Shown in place of the chart. */
  nothing: string | false;
  hint?: string | false;
  wide?: boolean;
}

function Trend({ nothing, hint, wide, ...chart }: Props) {
  return (
    <Card title={chart.title} wide={wide} aside={!nothing && <Legend {...chart} total={chart.overview.total} />}>
      {nothing ? <Nothing>{nothing}</Nothing> : <Chart {...chart} />}
      {!nothing && hint && <div className={classes.hint}>{hint}</div>}
    </Card>
  );
}

export function Trends({ overview }: { overview: Overview }) {
  const { model_calls, calls_without_usage, prompt_tokens, median_milliseconds, handovers_began } = overview.total;
  const tokens: Series[] = [
    { label: t("insights.tokens.prompt"), tone: "soft", of: (f) => f.prompt_tokens },
    { label: t("insights.tokens.completion"), tone: "main", of: (f) => f.completion_tokens },
  ];
  const handovers: Series[] = [
    { label: t("insights.handovers.began"), tone: "main", of: (f) => f.handovers_began },
    { label: t("insights.handovers.answered"), tone: "good", of: (f) => f.handovers_answered },
    { label: t("insights.handovers.timedOut"), tone: "bad", of: (f) => f.handovers_timed_out },
  ];
  const unreported =
    calls_without_usage > 0 &&
    t("insights.tokens.unreported", { some: whole(calls_without_usage), all: whole(model_calls) });
  return (
    <>
      <Trend
        title={t("insights.latency.title")}
        overview={overview}
        series={[seriesOf("median"), seriesOf("p95", "soft")]}
        lines
        format={duration}
        hint={t("insights.latency.hint")}
        nothing={median_milliseconds === null && t("insights.latency.hint")}
      />
      <Trend
        title={t("insights.tokens.title")}
        overview={overview}
        series={tokens}
        hint={unreported}
        nothing={model_calls ? prompt_tokens === null && unreported : t("insights.tokens.none")}
      />
      {handovers_began > 0 && (
        <Trend
          title={nameOf("handovers")}
          overview={overview}
          series={handovers}
          lines
          height={150}
          nothing={false}
          wide
        />
      )}
    </>
  );
}
