import { Button, Modal, Stack } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { Notice } from "../ui/Notice";
import { ZipDialog } from "./ZipDialog";

interface Props {
  lead: string;
  upload: UseMutationResult<Schemas["Imported"], Error, File>;
  onDone: (bot: string) => void;
  onClose: () => void;
}

const NAMED_AT_MOST = 10;

export function ImportDialog({ lead, upload, onDone, onClose }: Props) {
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
  return <ZipDialog title={t("archives.importTitle")} {...{ lead, upload, send, onClose }} />;
}
