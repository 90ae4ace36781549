import { Loader } from "@mantine/core";
import { IconCircleCheck, IconCircleDashed, IconCircleX } from "@tabler/icons-react";
import { t } from "i18next";
import { useRuns } from "./runs";

const LOOKS = {
  passed: { Glyph: IconCircleCheck, color: "var(--mantine-color-teal-text)" },
  failed: { Glyph: IconCircleX, color: "var(--mantine-color-error)" },
  unknown: { Glyph: IconCircleDashed, color: "var(--mantine-color-dimmed)" },
};

/** A result that is out of date keeps its shape and loses its colour. */
export function StateIcon({ passed, stale }: { passed: boolean | undefined; stale?: boolean }) {
  const state = passed === undefined ? "unknown" : passed ? "passed" : "failed";
  const { Glyph, color } = LOOKS[state];
  const label = t(`tests.states.${state}`);
  return (
    <Glyph
      size={16}
      color={stale ? LOOKS.unknown.color : color}
      role="img"
      aria-label={stale ? t("tests.states.stale", { state: label }) : label}
    />
  );
}

export function TestState({ test }: { test: string }) {
  const outcome = useRuns((state) => state.outcomes.get(test));
  const running = useRuns((state) => state.running.includes(test));
  if (running) return <Loader size={12} m={2} flex="none" color="gray" role="img" aria-label={t("testRuns.running")} />;
  return <StateIcon passed={outcome?.result.passed} stale={outcome?.stale} />;
}
