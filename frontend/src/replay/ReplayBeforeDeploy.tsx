import { Accordion, Button, Group, Loader, NativeSelect, ScrollArea, Stack, Text } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";
import { Finding } from "./Finding";
import classes from "./replay.module.css";
import { VerdictIcon } from "./VerdictIcon";

interface Props {
  /** Of the draft. */
  digest: string;
  /** A link leaves the dialog. */
  onJump: () => void;
}

const COUNTS = [100, 300, 1000] as const;

function Tally({ report }: { report: Schemas["ReplayReport"] }) {
  const { same, different, not_replayable, unfinished, shortened } = report;
  if (same + different + not_replayable + unfinished === 0) return <Text c="dimmed">{t("replay.none")}</Text>;
  const counts = [
    ["same", t("replay.same", { count: same }), same],
    ["different", t("replay.different", { count: different }), different],
    ["not_replayable", t("replay.notReplayable", { count: not_replayable }), not_replayable],
  ] as const;
  return (
    <>
      {counts.map(([verdict, text, count]) => (
        <Group key={verdict} gap="xs" mr="sm" wrap="nowrap">
          <VerdictIcon verdict={verdict} faint={!count} />
          <Text c={count ? undefined : "dimmed"}>{text}</Text>
        </Group>
      ))}
      {unfinished > 0 && <Text c="dimmed">{t("replay.unfinished", { count: unfinished })}</Text>}
      {shortened > 0 && <Text c="dimmed">{t("replay.shortened", { count: shortened })}</Text>}
    </>
  );
}

/** Replays when it appears, and stops when it goes. Nothing waits for it. */
export function ReplayBeforeDeploy({ digest, onJump }: Props) {
  const { id } = useBot();
  const [conversations, setConversations] = useState<number>(COUNTS[0]);
  const {
    data: report,
    error,
    refetch,
    isFetching,
  } = useQuery({
    queryKey: ["replay", id, digest, conversations],
    queryFn: ({ signal }) =>
      unwrap(api.POST("/api/editor/bots/{bot}/replays", { ...forBot(id), body: { conversations }, signal })),
    staleTime: Infinity,
    gcTime: 0,
  });

  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap">
        <Group gap="xs" flex={1} role="status" aria-label={t("replay.title")}>
          {isFetching ? (
            <>
              <Loader size={12} m={2} color="gray" />
              <Text c="dimmed">{t("replay.running")}</Text>
            </>
          ) : report ? (
            <Tally report={report} />
          ) : (
            <>
              <Text c="dimmed">{error?.message}</Text>
              <Button variant="subtle" size="compact-xs" onClick={() => void refetch()}>
                {t("common.retry")}
              </Button>
            </>
          )}
        </Group>
        <NativeSelect
          size="xs"
          flex="none"
          aria-label={t("replay.howMany")}
          data={COUNTS.map((count) => ({ value: String(count), label: t("replay.latest", { count }) }))}
          value={conversations}
          onChange={(event) => setConversations(Number(event.target.value))}
        />
      </Group>
      {!!report?.different && report.findings.some(({ verdict }) => verdict === "not_replayable") && (
        <Text c="dimmed" size="xs">
          {t("replay.countedOnce")}
        </Text>
      )}
      {!!report?.findings.length && (
        <ScrollArea.Autosize mah="45vh" scrollbars="y" className={classes.findings}>
          <Accordion
            key={conversations}
            classNames={classes}
            chevron={<IconChevronRight size={14} />}
            chevronPosition="left"
            transitionDuration={0}
            defaultValue={report.different ? "0" : null}
          >
            {report.findings.map((finding, index) => (
              <Finding key={index} value={String(index)} finding={finding} onJump={onJump} />
            ))}
          </Accordion>
          {report.more_findings > 0 && (
            <Text c="dimmed" size="xs" p="xs">
              {t("replay.more", { count: report.more_findings })}
            </Text>
          )}
        </ScrollArea.Autosize>
      )}
    </Stack>
  );
}
