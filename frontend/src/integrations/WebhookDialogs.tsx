import { Button, Checkbox, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import { CopyBlock } from "../ui/CopyBlock";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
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
    <Modal opened onClose={onClose} title={t(present ? "integrations.edit" : "integrations.add")}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (canSave && !save.isPending) save.mutate();
        }}
      >
        <Stack>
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
          <ErrorNotice error={save.error} />
          <DialogButtons onCancel={onClose}>
            <Button type="submit" disabled={!canSave} loading={save.isPending}>
              {t("common.save")}
            </Button>
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}

export function RotateDialog({ webhook, onClose }: Props) {
  const path = forWebhook(useBot().id, webhook.id);
  const rotate = useChange(() => unwrap(api.POST("/api/editor/bots/{bot}/webhooks/{webhook}/secret", path)));
  if (rotate.data) return <SecretDialog secret={rotate.data.secret} onClose={onClose} />;
  return (
    <Modal opened onClose={onClose} title={t("integrations.rotate")} size="sm">
      <Stack>
        <Text>{t("integrations.rotateWarning")}</Text>
        <ErrorNotice error={rotate.error} />
        <DialogButtons onCancel={onClose}>
          <Button loading={rotate.isPending} onClick={() => rotate.mutate()}>
            {t("common.create")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}

export function DeleteDialog({ webhook, onClose }: Props) {
  const path = forWebhook(useBot().id, webhook.id);
  const remove = useChange(() => unwrap(api.DELETE("/api/editor/bots/{bot}/webhooks/{webhook}", path)), onClose);
  return (
    <Modal opened onClose={onClose} title={t("integrations.delete")} size="sm">
      <Stack>
        <Text>{t("integrations.deleteWarning")}</Text>
        <ErrorNotice error={remove.error} />
        <DialogButtons onCancel={onClose}>
          <Button color="red.8" loading={remove.isPending} onClick={() => remove.mutate()}>
            {t("integrations.delete")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
