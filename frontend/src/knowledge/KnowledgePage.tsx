import { Button, Center, EmptyState, Title } from "@mantine/core";
import { useFileDialog } from "@mantine/hooks";
import { IconBook2, IconFolderUp, IconUpload } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { EditableBy } from "../team/Restricted";
import { useMay } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { Pending } from "../ui/Pending";
import { useBot } from "../workspace/context";
import { FileDialog, type FileTask } from "./FileDialog";
import { FileList } from "./FileList";
import { FileView } from "./FileView";
import classes from "./knowledge.module.css";
import { useKnowledge } from "./queries";
import { TryQuestion } from "./TryQuestion";
import { UploadNotices } from "./UploadNotices";
import { chosenFiles, upload, type Picked } from "./uploads";
import { useFileDrop } from "./useFileDrop";

export default function KnowledgePage() {
  const { id } = useBot();
  const { data, error, refetch } = useKnowledge();
  const wanted = useSearchParams()[0].get("file");
  const [task, setTask] = useState<FileTask>();
  const mayEdit = useMay("author");
  function add(picked: Picked[], folder = "") {
    if (mayEdit) upload(id, picked, folder, data?.max_bytes ?? Infinity);
  }
  const choosing = { resetOnOpen: true, onChange: (list: FileList | null) => add(chosenFiles([...(list ?? [])])) };
  const fileDialog = useFileDialog(choosing);
  const folderDialog = useFileDialog({ ...choosing, directory: true });
  const target = useFileDrop(add);
  if (!data) return <Pending error={error} onRetry={refetch} />;

  const { files, suffixes, max_bytes } = data;
  const selected = files.find(({ name }) => name === wanted);
  const limits = t("knowledge.limits", { suffixes: suffixes.join(" "), most: max_bytes / 2 ** 20 });
  return (
    <div className={classes.page} data-over={target === "" || undefined}>
      <Pane label={t("knowledge.files")}>
        <PaneHeader>
          <Title order={2} size="h3" flex={1}>
            {t("knowledge.title")}
          </Title>
          <EditableBy>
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
          </EditableBy>
        </PaneHeader>
        <PaneBody>
          <UploadNotices />
          {files.length ? (
            <FileList
              files={files}
              selected={selected}
              dropTarget={target}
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
      {selected ? (
        <FileView file={selected} onTask={setTask} />
      ) : (
        files.length > 0 && mayEdit && <TryQuestion files={files} />
      )}
      {task && <FileDialog task={task} onClose={() => setTask(undefined)} />}
    </div>
  );
}
