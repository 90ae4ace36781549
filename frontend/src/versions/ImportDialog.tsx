import { Button, FileInput, Modal, Stack, Text } from "@mantine/core";
import { IconFileZip } from "@tabler/icons-react";
import type { UseMutationResult } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";

interface Props {
  lead: string;
  upload: UseMutationResult<Schemas["Imported"], Error, File>;
  onDone: (bot: string) => void;
  onClose: () => void;
}

const NAMED_AT_MOST = 10;

export function ImportDialog({ lead, upload, onDone, onClose }: Props) {
  const [file, setFile] = useState<File | null>(null);
  const imported = upload.data;

  function send(chosen: File) {
    upload.mutate(chosen, { onSuccess: ({ bot, left_out }) => !left_out.length && onDone(bot) });
  }

  if (imported?.left_out.length) {
    const count = imported.left_out.length;
    const files = imported.left_out.slice(0, NAMED_AT_MOST).join(", ") + (count > NAMED_AT_MOST ? ", …" : "");
    return (
      <Modal opened onClose={() => onDone(imported.bot)} title={t("archives.imported")}>
        <Stack>
          <Notice>{t("archives.leftOut", { count, files })}</Notice>
          <Button ml="auto" onClick={() => onDone(imported.bot)}>
            {t("common.done")}
          </Button>
        </Stack>
      </Modal>
    );
  }
  return (
    <Modal opened onClose={onClose} title={t("archives.importTitle")}>
      <Stack>
        <Text c="dimmed">{lead}</Text>
        <FileInput
          size="xs"
          accept=".zip,application/zip"
          label={t("archives.file")}
          placeholder={t("archives.choose")}
          leftSection={<IconFileZip size={16} />}
          data-autofocus
          value={file}
          onChange={setFile}
        />
        <ErrorNotice error={upload.error} />
        <DialogButtons onCancel={onClose}>
          <Button disabled={!file} loading={upload.isPending} onClick={() => file && send(file)}>
            {t("archives.import")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
