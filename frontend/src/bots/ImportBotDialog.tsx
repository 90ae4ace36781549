import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths";
import { importArchive } from "../versions/archives";
import { ImportDialog } from "../versions/ImportDialog";

export default function ImportBotDialog({ onClose }: { onClose: () => void }) {
  const upload = useMutation({ mutationFn: (file: File) => importArchive(file) });
  return (
    <ImportDialog
      lead={t("archives.asNew")}
      upload={upload}
      onDone={(bot) => navigate(paths.bot(bot))}
      onClose={onClose}
    />
  );
}
