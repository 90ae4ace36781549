import { Button, Center, EmptyState, Stack, Title } from "@mantine/core";
import { useFileDialog } from "@mantine/hooks";
import { IconBook2, IconFolderUp, IconUpload } from "@tabler/icons-react";
import { t } from "i18next";
import { useState, type DragEvent } from "react";
import { useSearchParams } from "wouter";
import { IconButton } from "../ui/IconButton";
import { Notice } from "../ui/Notice";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { Pending } from "../ui/Pending";
import { useBot } from "../workspace/context";
import { FileDialog, type FileTask } from "./FileDialog";
import { FileList } from "./FileList";
import { FileView } from "./FileView";
import classes from "./knowledge.module.css";
import { useKnowledge } from "./queries";
import { TryQuestion } from "./TryQuestion";
import { chosenFiles, droppedFiles, upload, useUploads, type Picked } from "./uploads";

const REFUSALS_SHOWN = 8;

function UploadNotices() {
  const { id } = useBot();
  const { left, refusals } = useUploads();
  const messages = refusals.filter(({ bot }) => bot === id).map(({ message }) => message);
  if (!left && !messages.length) return null;
  const more = messages.length - REFUSALS_SHOWN;
  return (
    <Stack gap={4} p={8} pb={0}>
      {left > 0 && <Notice>{t("knowledge.uploading", { count: left })}</Notice>}
      {messages.slice(0, REFUSALS_SHOWN).map((message) => (
        <Notice key={message} tone="error">
          {message}
        </Notice>
      ))}
      {more > 0 && <Notice tone="error">{t("knowledge.moreRefused", { count: more })}</Notice>}
    </Stack>
  );
}

export default function KnowledgePage() {
  const { id } = useBot();
  const { data, error, refetch } = useKnowledge();
  const wanted = useSearchParams()[0].get("file");
  const [task, setTask] = useState<FileTask>();
  const [isOver, setIsOver] = useState(false);
  const add = (picked: Picked[], folder = "") => upload(id, picked, folder, data?.max_bytes ?? Infinity);
  const choosing = { resetOnOpen: true, onChange: (list: FileList | null) => add(chosenFiles([...(list ?? [])])) };
  const fileDialog = useFileDialog(choosing);
  const folderDialog = useFileDialog({ ...choosing, directory: true });
  if (!data) return <Pending error={error} onRetry={refetch} />;

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(true);
  }

  function onDrop(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(false);
    const folder = (event.target as Element).closest<HTMLElement>("[data-folder]")?.dataset.folder;
    void droppedFiles(event.dataTransfer).then((picked) => add(picked, folder));
  }

  const { files, suffixes, max_bytes } = data;
  const selected = files.find(({ name }) => name === wanted);
  const limits = t("knowledge.limits", { suffixes: suffixes.join(" "), most: max_bytes / 2 ** 20 });
  return (
    <div
      className={classes.page}
      data-over={isOver || undefined}
      {...{ onDragOver, onDrop }}
      onDragLeave={() => setIsOver(false)}
    >
      <Pane label={t("knowledge.files")}>
        <PaneHeader>
          <Title order={2} size="h3" flex={1}>
            {t("knowledge.title")}
          </Title>
          <IconButton icon={IconFolderUp} label={t("knowledge.uploadFolder")} onClick={folderDialog.open} />
          <Button
            size="compact-sm"
            fz="xs"
            variant="default"
            leftSection={<IconUpload size={14} />}
            title={limits}
            onClick={fileDialog.open}
          >
            {t("knowledge.upload")}
          </Button>
        </PaneHeader>
        <PaneBody>
          <UploadNotices />
          {files.length ? (
            <FileList
              files={files}
              selected={selected}
              onPick={(picked, folder) => add(chosenFiles(picked), folder)}
              onTask={setTask}
            />
          ) : (
            <Center mih="70%" p="lg">
              <EmptyState
                maw={440}
                icon={<IconBook2 />}
                title={t("knowledge.empty")}
                description={`${t("knowledge.emptyHint")} ${limits}`}
              />
            </Center>
          )}
        </PaneBody>
      </Pane>
      {selected ? <FileView file={selected} onTask={setTask} /> : files.length > 0 && <TryQuestion files={files} />}
      {task && <FileDialog task={task} onClose={() => setTask(undefined)} />}
    </div>
  );
}
