import { Button, Checkbox, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import { ActionDialog } from "../ui/ActionDialog";
import { CopyBlock } from "../ui/CopyBlock";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { eventLabel, EVENTS, forWebhook, saveWebhook, useChange, type EventName, type Webhook } from "./queries";

interface Props {
  webhook: Webhook;
  onClose: () => void;
}

function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }) {
  return (
    <Modal opened onClose={onClose} closeOnClickOutside={false} title={t("integrations.secret")} size={520}>
      <Stack>
        <Text>{t("integrations.secretLead")}</Text>
        <CopyBlock label={t("integrations.secret")}>{secret}</CopyBlock>
        <Group justify="flex-end">
          <Button onClick={onClose}>{t("common.done")}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}

/** Without a present one, it adds. */
export function WebhookDialog({ present, onClose }: { present?: Webhook; onClose: () => void }) {
  const bot = useBot().id;
  const [url, setUrl] = useState(present?.url ?? "");
  const [events, setEvents] = useState(present?.events ?? EVENTS);
  const body = { url: url.trim(), events, active: present?.active ?? true };
  const save = useChange(
    async () =>
      present
        ? saveWebhook(bot, present.id, body)
        : unwrap(api.POST("/api/editor/bots/{bot}/webhooks", { ...forBot(bot), body })),
    present && onClose,
  );
  const canSave = !!body.url && events.length > 0;
  if (save.data && "secret" in save.data) return <SecretDialog secret={save.data.secret} onClose={onClose} />;
  return (
    <ActionDialog
      title={t(present ? "integrations.edit" : "integrations.add")}
      action={t("common.save")}
      ready={canSave}
      request={save}
      onAction={save.mutate}
      onClose={onClose}
    >
      <TextInput
        className="mono"
        label={t("integrations.url")}
        placeholder="https://example.com/hooks/talkloom"
        autoComplete="off"
        spellCheck={false}
        data-autofocus
        value={url}
        onChange={(event) => setUrl(event.target.value)}
      />
      {/^http:\/\//i.test(body.url) && <Notice>{t("integrations.unencrypted")}</Notice>}
      <Checkbox.Group<EventName> label={t("integrations.events")} value={events} onChange={setEvents}>
        {EVENTS.map((name) => (
          <Checkbox key={name} mt={6} value={name} label={eventLabel(name)} />
        ))}
      </Checkbox.Group>
    </ActionDialog>
  );
}

export function RotateDialog({ webhook, onClose }: Props) {
  const path = forWebhook(useBot().id, webhook.id);
  const rotate = useChange(() => unwrap(api.POST("/api/editor/bots/{bot}/webhooks/{webhook}/secret", path)));
  if (rotate.data) return <SecretDialog secret={rotate.data.secret} onClose={onClose} />;
  return (
    <ActionDialog
      title={t("integrations.rotate")}
      size="sm"
      action={t("common.create")}
      request={rotate}
      onAction={rotate.mutate}
      onClose={onClose}
    >
      <Text>{t("integrations.rotateWarning")}</Text>
    </ActionDialog>
  );
}

export function DeleteDialog({ webhook, onClose }: Props) {
  const path = forWebhook(useBot().id, webhook.id);
  const remove = useChange(() => unwrap(api.DELETE("/api/editor/bots/{bot}/webhooks/{webhook}", path)), onClose);
  return (
    <ActionDialog
      title={t("integrations.delete")}
      size="sm"
      destructive
      action={t("integrations.delete")}
      request={remove}
      onAction={remove.mutate}
      onClose={onClose}
    >
      <Text>{t("integrations.deleteWarning")}</Text>
    </ActionDialog>
  );
}
