import { Button, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { useMay } from "../team/roles";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { queryOf } from "./filters";
import { counted } from "./parts";
import { countQuery, refreshConversations } from "./queries";
import { useDownload } from "./useDownload";

export function UserDialog({ initial, onClose }: { initial: string; onClose: () => void }) {
  const { id: bot } = useBot();
  const [typed, setTyped] = useState(initial);
  const [user] = useDebouncedValue(typed, 200);
  const [confirming, setConfirming] = useState(false);
  const found = useQuery({ ...countQuery(bot, queryOf(new URLSearchParams({ user }))), enabled: !!user });
  const count = user && user === typed ? found.data?.count : undefined;
  const params = { path: { bot }, query: { user } };
  const download = useDownload(() => api.GET("/api/editor/bots/{bot}/user-data", { params, parseAs: "blob" }));
  const erase = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/editor/bots/{bot}/user-data", { params })),
    onSuccess: () => refreshConversations(bot).then(() => setConfirming(false)),
  });
  const mayErase = useMay("publisher");
  return (
    <Modal opened onClose={onClose} title={t("conversations.user.title")}>
      <Stack>
        <Text c="dimmed">{t("conversations.user.lead")}</Text>
        <TextInput
          label={t("conversations.user.id")}
          description={
            <span role="status">{count === undefined ? "\u00a0" : t("conversations.count", counted(count))}</span>
          }
          data-autofocus
          maxLength={200}
          readOnly={confirming}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            erase.reset();
          }}
        />
        {confirming && <Notice tone="error">{t("conversations.erase.lead")}</Notice>}
        {erase.data && <Notice tone="success">{t("conversations.erase.done", counted(erase.data.count))}</Notice>}
        <ErrorNotice error={erase.error ?? download.error ?? found.error} />
        {confirming ? (
          <DialogButtons onCancel={() => setConfirming(false)}>
            <Button key="confirm" color="red.8" loading={erase.isPending} onClick={() => erase.mutate()}>
              {t("conversations.erase.many", counted(count ?? 0))}
            </Button>
          </DialogButtons>
        ) : (
          <DialogButtons onCancel={onClose}>
            {mayErase && (
              <Button variant="default" disabled={!count} onClick={() => setConfirming(true)}>
                {t("conversations.erase.do")}…
              </Button>
            )}
            <Button disabled={!count} loading={download.isPending} onClick={() => download.mutate()}>
              {t("conversations.export")}
            </Button>
          </DialogButtons>
        )}
      </Stack>
    </Modal>
  );
}
