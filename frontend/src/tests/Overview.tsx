import { Button, Group, Progress, Text } from "@mantine/core";
import { IconPlayerPlay, IconRoute } from "@tabler/icons-react";
import { t } from "i18next";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { Section } from "../inspector/Section";
import { Page, Sheet } from "../ui/Page";
import { useBot, useDraft } from "../workspace/context";
import { coverageOf } from "./coverage";
import { FailedTests } from "./FailedTests";
import { RunError } from "./RunError";
import { runsOf, useRuns } from "./runs";
import { StateIcon } from "./StateIcon";
import classes from "./tests.module.css";

function Results() {
  const total = useDraft((state) => Object.keys(state.files.tests).length);
  const outcomes = [...useRuns((state) => state.outcomes).values()].filter(({ stale }) => !stale);
  const failed = outcomes.map(({ result }) => result).filter(({ passed }) => !passed);
  const open = total - outcomes.length;
  const lines = [
    { count: failed.length, passed: false, text: t("tests.someFail", { count: failed.length, total }) },
    { count: open, passed: undefined, text: t("tests.notRun", { count: open }) },
    { count: Number(!open && !failed.length), passed: true, text: t("tests.allPass", { count: total }) },
  ];
  return (
    <Sheet>
      <div role="status" aria-label={t("tests.results")}>
        {lines
          .filter(({ count }) => count)
          .map(({ passed, text }) => (
            <Group key={text} gap="xs" mih={24} wrap="nowrap">
              <StateIcon passed={passed} />
              <Text fw={600}>{text}</Text>
            </Group>
          ))}
      </div>
      {failed.length > 0 && <FailedTests results={failed} />}
    </Sheet>
  );
}

function Coverage() {
  const bot = useBot();
  const visited = useRuns((state) => state.visited);
  const flows = Object.entries(useDraft((state) => state.files.flows))
    .map(([id, flow]) => ({ id, ...coverageOf(id, flow, visited) }))
    .sort((a, b) => a.id.localeCompare(b.id));
  const sum = (key: "visited" | "total") => flows.reduce((count, flow) => count + flow[key], 0);
  const summary = t("testRuns.coverage.nodes", { visited: sum("visited"), total: sum("total") });
  return (
    <Sheet>
      <Section level="page" title={t("testRuns.coverage.title")} hint={`${summary}. ${t("testRuns.coverage.lead")}`}>
        <ul className={classes.rows}>
          {flows.map(({ id, missed, ...counts }) => (
            <li key={id}>
              <Link href={paths.flow(bot.id, id)} onClick={() => runsOf(bot).paint(true)}>
                <IconRoute size={16} />
                <span>{id}</span>
                <small>{missed.length > 0 && t("testRuns.coverage.missed", { nodes: missed.join(", ") })}</small>
                <Progress
                  w={72}
                  size={4}
                  flex="none"
                  color="teal"
                  aria-hidden
                  value={(100 * counts.visited) / (counts.total || 1)}
                />
                <data>{t("testRuns.coverage.count", counts)}</data>
              </Link>
            </li>
          ))}
        </ul>
      </Section>
    </Sheet>
  );
}

export function Overview() {
  const bot = useBot();
  const running = useRuns((state) => state.running.length > 0);
  const hasRun = useRuns((state) => state.outcomes.size > 0);
  const runAll = (
    <Button
      leftSection={<IconPlayerPlay size={14} />}
      aria-busy={running}
      onClick={() => !running && void runsOf(bot).run()}
    >
      {t(running ? "testRuns.running" : "tests.runAll")}
    </Button>
  );
  return (
    <Page title={t("tests.title")} lead={t("tests.lead")} action={runAll} width={720}>
      <RunError />
      <Results />
      {hasRun && <Coverage />}
    </Page>
  );
}
