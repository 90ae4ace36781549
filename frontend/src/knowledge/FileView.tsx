import { Button, Stack, Text, Title } from "@mantine/core";
import { IconArrowLeft, IconDownload, IconPencil, IconTrash } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { api, unwrap } from "../api/client";
import { paths } from "../app/paths";
import { knowledgeFile } from "../draft/files";
import { language } from "../i18n/language";
import { EditableBy } from "../team/Restricted";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pane, PaneHeader } from "../ui/Pane";
import { formatTime } from "../ui/time";
import { HistoryButton } from "../versions/HistoryButton";
import { useBot } from "../workspace/context";
import type { FileTask } from "./FileDialog";
import classes from "./knowledge.module.css";
import { ReadList } from "./Passages";
import { isUnread, type KnowledgeFile } from "./queries";

function sizeOf(bytes: number) {
  const [value, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, "kB"] : [bytes / 2 ** 20, "MB"];
  return `${Math.max(value, 0.1).toLocaleString(language, { maximumFractionDigits: 1 })} ${unit}`;
}

function download(bot: string, name: string) {
  const href = `/api/editor/bots/${encodeURIComponent(bot)}/knowledge/file?name=${encodeURIComponent(name)}`;
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

/** A file as it was read, which is all that a search can find of it. */
export function FileView({ file, onTask }: { file: KnowledgeFile; onTask: (task: FileTask) => void }) {
  const { id: bot } = useBot();
  const { name } = file;
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ["knowledge passages", bot, name, file.version, file.passages],
    queryFn: ({ pageParam: start }) =>
      unwrap(
        api.GET("/api/editor/bots/{bot}/knowledge/passages", { params: { path: { bot }, query: { name, start } } }),
      ),
    initialPageParam: 0,
    getNextPageParam: (last, _pages, start) => (start + last.length < file.passages ? start + last.length : undefined),
    enabled: !isUnread(file) && !file.error,
  });
  return (
    <Pane label={name}>
      <PaneHeader>
        <IconButton
          icon={IconArrowLeft}
          ml={-8}
          label={t("knowledge.search.title")}
          onClick={() => navigate(paths.knowledge(bot))}
        />
        <Title order={2} size="h3" className={classes.name} title={name}>
          {name.split("/").at(-1)}
        </Title>
        <IconButton icon={IconDownload} label={t("knowledge.download")} onClick={() => download(bot, name)} />
        <HistoryButton file={knowledgeFile(name)} />
        <EditableBy>
          <IconButton
            icon={IconPencil}
            label={t("knowledge.moveNamed", { name })}
            onClick={() => onTask({ to: "move", name })}
          />
          <IconButton
            icon={IconTrash}
            label={t("common.deleteNamed", { name })}
            onClick={() => onTask({ to: "delete", name })}
          />
        </EditableBy>
      </PaneHeader>
      <div className={classes.scrolling} tabIndex={0} role="group" aria-label={t("knowledge.passages")}>
        <Stack p="md" gap="sm">
          <Text size="xs" c="dimmed">
            {[sizeOf(file.size), file.author, formatTime(file.saved_at)].join(" · ")}
          </Text>
          {file.error && <Notice tone="error">{file.error}</Notice>}
          {isUnread(file) && <Notice>{t("knowledge.stillReading")}</Notice>}
          {file.blank_pages && <Notice>{t("knowledge.blankHint", { pages: file.blank_pages })}</Notice>}
          <ErrorNotice error={error} />
          <ReadList passages={data?.pages.flat() ?? []} />
          {hasNextPage && (
            <Button variant="subtle" onClick={() => void fetchNextPage()}>
              {t("knowledge.more")}
            </Button>
          )}
        </Stack>
      </div>
    </Pane>
  );
}
