import { Button, Group, Switch, Text } from "@mantine/core";
import { IconKey, IconPencil, IconPlus, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Sheet, SheetHeading } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { useBot } from "../workspace/context";
import { Deliveries } from "./Deliveries";
import classes from "./integrations.module.css";
import { eventLabel, forWebhook, saveWebhook, useChange, webhooksQuery, type Webhook } from "./queries";
import { DeleteDialog, RotateDialog, WebhookDialog } from "./WebhookDialogs";

function WebhookCard({ webhook }: { webhook: Webhook }) {
  const bot = useBot().id;
  const { id, url, events, active } = webhook;
  const [dialog, setDialog] = useState<"edit" | "rotate" | "delete">();
  const close = () => setDialog(undefined);
  const toggle = useChange(() => saveWebhook(bot, id, { url, events, active: !active }));
  const test = useChange(() => unwrap(api.POST("/api/editor/bots/{bot}/webhooks/{webhook}/test", forWebhook(bot, id))));
  return (
    <section className={classes.webhook} aria-label={url}>
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Text ff="monospace" fw={600} lineClamp={2}>
            {url}
          </Text>
          <Text size="xs" c="dimmed">
            {events.map(eventLabel).join(" · ")}
          </Text>
        </div>
        <Group gap={4} wrap="nowrap" flex="none">
          <Switch mr="xs" label={t("integrations.active")} checked={active} onChange={() => toggle.mutate()} />
          <Button variant="default" size="compact-sm" loading={test.isPending} onClick={() => test.mutate()}>
            {t("integrations.test")}
          </Button>
          <IconButton icon={IconPencil} label={t("integrations.edit")} onClick={() => setDialog("edit")} />
          <IconButton icon={IconKey} label={t("integrations.rotate")} onClick={() => setDialog("rotate")} />
          <IconButton icon={IconTrash} label={t("integrations.delete")} onClick={() => setDialog("delete")} />
        </Group>
      </Group>
      {webhook.secret_is_lost && <Notice tone="error">{t("integrations.secretLost")}</Notice>}
      <ErrorNotice error={toggle.error ?? test.error} />
      {/* A test leads back to the newest. */}
      <Deliveries key={test.submittedAt} webhook={id} />
      {dialog === "edit" && <WebhookDialog present={webhook} onClose={close} />}
      {dialog === "rotate" && <RotateDialog webhook={webhook} onClose={close} />}
      {dialog === "delete" && <DeleteDialog webhook={webhook} onClose={close} />}
    </section>
  );
}

export function Webhooks() {
  const { data, error, refetch } = useQuery(webhooksQuery(useBot().id));
  const [isAdding, setIsAdding] = useState(false);
  return (
    <Sheet>
      <SheetHeading title={t("integrations.webhooks")} lead={t("integrations.webhooksLead")}>
        <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => setIsAdding(true)}>
          {t("integrations.add")}
        </Button>
      </SheetHeading>
      {!data && <Pending error={error} onRetry={refetch} />}
      {data?.length === 0 && <Text className={classes.webhook}>{t("integrations.empty")}</Text>}
      {data?.map((webhook) => (
        <WebhookCard key={webhook.id} webhook={webhook} />
      ))}
      {isAdding && <WebhookDialog onClose={() => setIsAdding(false)} />}
    </Sheet>
  );
}
