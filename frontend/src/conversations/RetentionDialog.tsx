import { Button, Modal, NumberInput, Stack, Switch, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import { useMay } from "../team/roles";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { counted } from "./parts";
import { expiringQuery, refreshConversations } from "./queries";

const SUGGESTED_DAYS = 90;

export function RetentionDialog({ saved, onClose }: { saved: number | null; onClose: () => void }) {
  const { id: bot } = useBot();
  const mayChange = useMay("publisher");
  const [deletes, setDeletes] = useState(saved !== null);
  const [typed, setTyped] = useState<number | string>(saved ?? SUGGESTED_DAYS);
  const days = deletes ? Number(typed) : null;
  const [previewed] = useDebouncedValue(days, 200);
  const preview = useQuery({ ...expiringQuery(bot, previewed ?? 0), enabled: !!previewed && mayChange });
  // No period can be saved before its author has seen what it deletes.
  const expiring = days && days === previewed ? preview.data : undefined;
  const save = useMutation({
    mutationFn: () => unwrap(api.PUT("/api/editor/bots/{bot}/retention", { ...forBot(bot), body: { days } })),
    onSuccess: () => refreshConversations(bot).then(onClose),
  });
  return (
    <Modal opened onClose={onClose} title={t("conversations.keep.title")}>
      <Stack>
        <Text c="dimmed">{t("conversations.keep.lead")}</Text>
        <Switch
          label={t("conversations.keep.on")}
          disabled={!mayChange}
          checked={deletes}
          onChange={({ target }) => setDeletes(target.checked)}
        />
        {deletes && (
          <NumberInput
            label={t("conversations.keep.days")}
            disabled={!mayChange}
            allowDecimal={false}
            value={typed}
            onChange={setTyped}
          />
        )}
        {expiring && (
          <Notice tone={expiring.conversations ? "error" : "info"}>
            {expiring.conversations
              ? t("conversations.keep.deletes", {
                  conversations: t("conversations.count", counted(expiring.conversations)),
                  submissions: t("conversations.submissions.count", counted(expiring.submissions)),
                })
              : t("conversations.keep.deletesNone")}
          </Notice>
        )}
        <ErrorNotice error={save.error ?? preview.error} />
        {mayChange && (
          <DialogButtons onCancel={onClose}>
            <Button
              color={expiring?.conversations ? "red.8" : undefined}
              disabled={days === saved || (deletes && !expiring)}
              loading={save.isPending}
              onClick={() => save.mutate()}
            >
              {t(expiring?.conversations ? "conversations.keep.confirm" : "common.save")}
            </Button>
          </DialogButtons>
        )}
      </Stack>
    </Modal>
  );
}
