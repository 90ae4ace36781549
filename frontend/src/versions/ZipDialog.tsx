import { Button, FileInput, Modal, Stack, Text } from "@mantine/core";
import { IconFileZip } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice } from "../ui/Notice";

interface Props {
  title: string;
  lead: string;
  upload: { error: Error | null; isPending: boolean };
  send: (file: File) => void;
  onClose: () => void;
}

export function ZipDialog({ title, lead, upload, send, onClose }: Props) {
  const [file, setFile] = useState<File | null>(null);
  return (
    <Modal opened onClose={onClose} title={title}>
      <Stack>
        <Text c="dimmed">{lead}</Text>
        <FileInput
          size="xs"
          accept=".zip,application/zip"
          label={t("archives.file")}
          placeholder={t("archives.choose")}
          leftSection={<IconFileZip size={16} />}
          styles={{ placeholder: { color: "var(--mantine-color-dimmed)" } }}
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
