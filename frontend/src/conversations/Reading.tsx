/** One conversation: its messages, and beside them its facts or the cause of a message. */
import { Anchor, Center, EmptyState, Group, Text, Title } from "@mantine/core";
import { IconDownload, IconMessageOff, IconTrash } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { Link } from "wouter";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { Cause } from "../chat/cause/Cause";
import { Json, Pairs } from "../chat/cause/parts";
import chatClasses from "../chat/chat.module.css";
import { eventsOf } from "../chat/conversation";
import detailClasses from "../chat/Details.module.css";
import { DetailTabs } from "../chat/DetailTabs";
import type { Inspected } from "../chat/Entries";
import { Messages } from "../chat/Messages";
import { useMay } from "../team/roles";
import { SaveAsTest } from "../tests/SaveAsTest";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pane, PaneHeader } from "../ui/Pane";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import classes from "./conversations.module.css";
import { EraseDialog } from "./EraseDialog";
import { withQuery } from "./filters";
import { Flags, More } from "./parts";
import { transcriptQuery } from "./queries";
import { useDownload } from "./useDownload";
import { useSoughtTurn } from "./useSoughtTurn";

type Page = Schemas["TranscriptPage"];

function Facts({ summary: { name, started_at, last_at, channel, deployments, user: id }, user }: Page) {
  const theirs = withQuery(paths.conversations(useBot().id), new URLSearchParams({ user: id }));
  const vouched = Object.entries(user ?? {}).map(([key, value]): [string, ReactNode] => [
    `user.${key}`,
    key === "id" ? (
      <Anchor component={Link} href={theirs} inherit>
        {id}
      </Anchor>
    ) : (
      <Json value={value} />
    ),
  ]);
  return (
    <div className={classes.facts} tabIndex={0}>
      <Pairs
        pairs={[
          [t("conversations.began"), formatTime(started_at)],
          [t("conversations.last"), formatTime(last_at)],
          [t("conversations.channel"), t(`conversations.channels.${channel}`)],
          [t("conversations.deployment"), deployments.map((number) => `#${number}`).join(" → ")],
          [t("conversations.name"), <code>{name}</code>],
          ...vouched,
        ]}
      />
    </div>
  );
}

function Slots({ slots }: Pick<Page, "slots">) {
  return (
    <div className={detailClasses.rows} tabIndex={0}>
      {!Object.keys(slots).length && (
        <Text size="xs" c="dimmed" px="md" py={4}>
          {t("conversations.noSlots")}
        </Text>
      )}
      {Object.entries(slots).map(([name, value]) => (
        <div key={name} className={detailClasses.slot}>
          <span>{name}</span> <code data-empty={value === null || undefined}>{JSON.stringify(value)}</code>
        </div>
      ))}
    </div>
  );
}

export function Reading({ conversation, found }: { conversation: number; found: string[] }) {
  const { id: bot } = useBot();
  const [traced, mayErase] = [useMay("author"), useMay("publisher")];
  const transcript = useInfiniteQuery(transcriptQuery(bot, conversation));
  const turns = useMemo(() => transcript.data?.pages.flatMap((page) => page.turns) ?? [], [transcript.data]);
  useSoughtTurn(
    turns,
    found,
    transcript.hasNextPage && transcript.isSuccess && !transcript.isFetching && transcript.fetchNextPage,
  );
  const [inspected, inspect] = useState<Inspected | null>(null);
  const actions = useMemo(() => (traced ? { inspect } : {}), [traced]);
  // The cause takes its room from the messages, which then wrap anew.
  useEffect(() => {
    document.querySelector("[data-inspected]")?.scrollIntoView({ block: "nearest" });
  }, [inspected]);
  const [erasing, setErasing] = useState(false);
  const params = { path: { bot, conversation } };
  const download = useDownload(() =>
    api.GET("/api/editor/bots/{bot}/conversations/{conversation}/export", { params, parseAs: "blob" }),
  );

  if (transcript.error) {
    return (
      <Center p="lg" bg="var(--sunken)">
        <EmptyState role="alert" icon={<IconMessageOff />} title={transcript.error.message} />
      </Center>
    );
  }
  const page = transcript.data?.pages.at(-1);
  if (!page) return <Pending />;
  return (
    <div className={`${classes.reading} ${chatClasses.prose}`} data-inspecting={inspected ? "" : undefined}>
      <Pane label={t("conversations.transcript")}>
        <PaneHeader>
          <Title order={2} size="h3" flex={1} className={chatClasses.oneLine}>
            {page.summary.first_message || t("conversations.silent")}
          </Title>
          <Group gap={0} wrap="nowrap">
            {traced && <SaveAsTest conversation={conversation} />}
            {traced && (
              <IconButton
                icon={IconDownload}
                label={t("conversations.export")}
                loading={download.isPending}
                onClick={() => download.mutate()}
              />
            )}
            {mayErase && (
              <IconButton icon={IconTrash} label={t("conversations.erase.one")} onClick={() => setErasing(true)} />
            )}
          </Group>
        </PaneHeader>
        <div className={chatClasses.transcript} role="log" aria-label={t("chat.transcript")} tabIndex={0}>
          <div className={classes.messages}>
            <ErrorNotice error={download.error} />
            <Messages turns={turns} actions={actions} inspected={inspected} />
            <More of={transcript} />
            {page.summary.with_person && (
              <Notice>
                {t("conversations.withPerson")}{" "}
                <Anchor component={Link} href={paths.inbox({ bot, id: conversation })} inherit>
                  {t("handover.title")}
                </Anchor>
              </Notice>
            )}
          </div>
        </div>
      </Pane>
      <div className={classes.aside}>
        <div inert={!!inspected}>
          <Group gap={4} px="md" pt="sm" className={classes.flags}>
            <Flags flags={page.summary.flags} />
          </Group>
          <Facts {...page} />
          <DetailTabs slots={Object.keys(page.slots).length} events={traced ? eventsOf(turns) : undefined}>
            <Slots slots={page.slots} />
          </DetailTabs>
        </div>
        {inspected && <Cause turns={turns} inspected={inspected} actions={actions} />}
      </div>
      {erasing && <EraseDialog conversation={conversation} onClose={() => setErasing(false)} />}
    </div>
  );
}
