/** Which nodes the tests reach, for the canvas. */
import { Button, Group, Tooltip } from "@mantine/core";
import { IconAlertCircle, IconFlask, IconRefresh } from "@tabler/icons-react";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import type { Flow } from "../api/types";
import { nodesOf } from "../draft/graph";
import { own } from "../draft/objects";
import { IconButton } from "../ui/IconButton";
import { useBot, useDraft } from "../workspace/context";
import { placeKey, runsOf, useRuns } from "./runs";

/** Undefined while the paint is off. */
export const useCoverage = (flow: string, node: string): "visited" | "missed" | undefined =>
  useRuns(({ painted, outcomes, visited }) => {
    if (!painted || !outcomes.size) return undefined;
    return visited.has(placeKey(flow, node)) ? "visited" : "missed";
  });

export function coverageOf(flowId: string, flow: Flow, visited: ReadonlySet<string>) {
  const nodes = nodesOf(flow).map((node) => node.id);
  const missed = nodes.filter((node) => !visited.has(placeKey(flowId, node)));
  return { visited: nodes.length - missed.length, total: nodes.length, missed };
}

export function CoverageToggle({ flowId }: { flowId: string }) {
  const bot = useBot();
  const { painted, outcomes, visited, current, running, error } = useRuns((state) => state);
  const hasTests = useDraft((state) => Object.keys(state.files.tests).length > 0);
  const flow = useDraft((state) => own(state.files.flows, flowId));
  const on = painted && hasTests;
  const count = on && flow && outcomes.size > 0 && t("testRuns.coverage.count", coverageOf(flowId, flow, visited));
  return (
    <Group gap={0} wrap="nowrap">
      {on && !current && !running.length && (
        <IconButton
          icon={error ? IconAlertCircle : IconRefresh}
          label={error?.message ?? t("testRuns.coverage.rerun")}
          onClick={() => void runsOf(bot).run()}
        />
      )}
      <Tooltip label={t(hasTests ? "testRuns.coverage.hint" : "testRuns.coverage.noTests")}>
        <Button
          variant={on ? "light" : "subtle"}
          color={on ? undefined : "gray"}
          c={on ? undefined : "dimmed"}
          fw={500}
          px={count ? "xs" : 6}
          size="compact-xs"
          h={28}
          aria-label={[t("testRuns.coverage.title"), count].filter(Boolean).join(": ")}
          aria-pressed={on}
          aria-busy={on && running.length > 0}
          onClick={() => (hasTests ? runsOf(bot).paint(!on) : navigate(paths.tests(bot.id)))}
        >
          <Group gap={6} wrap="nowrap">
            <IconFlask size={16} />
            {on && running.length > 0 ? t("testRuns.running") : count}
          </Group>
        </Button>
      </Tooltip>
    </Group>
  );
}
