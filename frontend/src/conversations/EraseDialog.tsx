import { Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { api, unwrap } from "../api/client";
import { paths } from "../app/paths";
import { ActionDialog } from "../ui/ActionDialog";
import { useBot } from "../workspace/context";
import { refreshConversations } from "./queries";

export function EraseDialog({ conversation, onClose }: { conversation: number; onClose: () => void }) {
  const { id: bot } = useBot();
  const params = { path: { bot, conversation } };
  const erase = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/editor/bots/{bot}/conversations/{conversation}", { params })),
    onSuccess() {
      navigate(paths.conversations(bot) + location.search, { replace: true });
      void refreshConversations(bot);
    },
  });
  return (
    <ActionDialog
      title={t("conversations.erase.one")}
      destructive
      action={t("conversations.erase.do")}
      request={erase}
      onAction={erase.mutate}
      onClose={onClose}
    >
      <Text>{t("conversations.erase.lead")}</Text>
    </ActionDialog>
  );
}
