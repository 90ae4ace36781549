import { Group, Text, Title } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import classes from "./redaction.module.css";

const SENT_SHOWN = 120;

/** How much waits after each chunk, and what the user has seen by then. It opens at the longest wait. */
export function Streaming({ steps }: { steps: Schemas["StreamStep"][] }) {
  const [chosen, setChosen] = useState<number>();
  const waiting = steps.map((step) => Array.from(step.held).length);
  const most = Math.max(...waiting);
  const at = Math.min(chosen ?? waiting.indexOf(most), steps.length - 1);
  const sent = steps.slice(0, at + 1).map((step) => step.sent);
  const height = Math.max(most, 10);
  return (
    <section aria-label={t("redaction.streaming")}>
      <Group justify="space-between" align="baseline" wrap="nowrap">
        <Title order={3} className={classes.label}>
          {t("redaction.streaming")}
        </Title>
        <Text size="xs" c="dimmed">
          {t("redaction.mostHeld", { count: most })}
        </Text>
      </Group>
      <div className={classes.timeline}>
        <svg viewBox={`0 0 ${steps.length} ${height}`} preserveAspectRatio="none" aria-hidden>
          {waiting.map((count, step) => (
            <rect
              key={step}
              x={step + 0.1}
              width={0.8}
              y={height - count}
              height={count}
              data-chosen={step === at || undefined}
            />
          ))}
        </svg>
        <input
          type="range"
          aria-label={t("redaction.moment")}
          aria-valuetext={t("redaction.heldNow", { chunk: at + 1, held: waiting[at] ?? 0 })}
          max={steps.length - 1}
          value={at}
          onChange={(event) => setChosen(event.target.valueAsNumber)}
        />
      </div>
      <p className={classes.moment}>
        <span>
          {sent.join("").slice(-SENT_SHOWN)}
          <span className={classes.held}>{steps[at]?.held}</span>
        </span>
      </p>
      <Text size="xs" c="dimmed" mt={4}>
        {t("redaction.heldHint")}
      </Text>
    </section>
  );
}
