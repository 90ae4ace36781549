import { Button, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { api, unwrap } from "../api/client";
import { paths } from "../app/paths";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice } from "../ui/Notice";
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
    <Modal opened onClose={onClose} title={t("conversations.erase.one")}>
      <Stack>
        <Text>{t("conversations.erase.lead")}</Text>
        <ErrorNotice error={erase.error} />
        <DialogButtons onCancel={onClose}>
          <Button color="red.8" loading={erase.isPending} onClick={() => erase.mutate()}>
            {t("conversations.erase.do")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
