import { Anchor, Button, Group, Loader, ScrollArea, Stack, Text } from "@mantine/core";
import { t } from "i18next";
import { useEffect, useEffectEvent, useState } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { useBot, useDraft } from "../workspace/context";
import { FailedTests } from "./FailedTests";
import { runsOf, useRuns } from "./runs";
import { StateIcon } from "./StateIcon";

interface Props {
  /** A link leaves the dialog. */
  onJump: () => void;
  /** True as well for a bot without tests; false if they could not run. */
  onResult: (passed: boolean) => void;
}

/** Runs the tests when it appears. */
export function TestsBeforeDeploy({ onJump, onResult }: Props) {
  const bot = useBot();
  const count = useDraft((state) => Object.keys(state.files.tests).length);
  const error = useRuns((state) => state.error);
  const [run, setRun] = useState<Schemas["RunResult"] | "running" | undefined>("running");
  const report = useEffectEvent(onResult);

  useEffect(() => {
    if (run !== "running") return;
    if (!count) {
      report(true);
      return;
    }
    let wanted = true;
    void runsOf(bot)
      .run()
      .then((ended) => {
        if (!wanted) return;
        setRun(ended);
        report(!!ended?.passed);
      });
    return () => void (wanted = false);
  }, [bot, count, run]);

  const failed = typeof run === "object" ? run.tests.filter((test) => !test.passed) : [];
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" role="status" aria-label={t("tests.results")}>
        {!count ? (
          <>
            <StateIcon passed={undefined} />
            <Text c="dimmed">{t("tests.deploy.none")}</Text>
            <Anchor component={Link} href={paths.tests(bot.id)} onClick={onJump}>
              {t("tests.deploy.write")}
            </Anchor>
          </>
        ) : run === "running" ? (
          <>
            <Loader size={12} m={2} color="gray" />
            <Text c="dimmed">{t("tests.deploy.running", { count })}</Text>
          </>
        ) : run ? (
          <>
            <StateIcon passed={run.passed} />
            <Text>
              {run.passed
                ? t("tests.allPass", { count: run.tests.length })
                : t("tests.someFail", { count: failed.length, total: run.tests.length })}
            </Text>
            <Text c="dimmed" size="xs" ml="auto">
              {t("testRuns.coverage.nodes", {
                visited: run.coverage.visited.length,
                total: run.coverage.visited.length + run.coverage.missed.length,
              })}
            </Text>
          </>
        ) : (
          <>
            <StateIcon passed={undefined} />
            <Text c="dimmed" flex={1}>
              {error?.message}
            </Text>
            <Button variant="subtle" size="compact-xs" flex="none" onClick={() => setRun("running")}>
              {t("common.retry")}
            </Button>
          </>
        )}
      </Group>
      {failed.length > 0 && (
        <ScrollArea.Autosize mah={136} scrollbars="y">
          <FailedTests results={failed} onJump={onJump} />
        </ScrollArea.Autosize>
      )}
    </Stack>
  );
}
