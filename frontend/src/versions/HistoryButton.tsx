import { IconHistory } from "@tabler/icons-react";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { IconButton } from "../ui/IconButton";
import { useBot } from "../workspace/context";
import { historyPath } from "./paths";

export function HistoryButton({ file }: { file: string }) {
  const { id } = useBot();
  return (
    <IconButton icon={IconHistory} label={t("versions.history")} onClick={() => navigate(historyPath(id, file))} />
  );
}
