import { Button, Group, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, queryClient, unwrap } from "../api/client";
import { ActionDialog } from "../ui/ActionDialog";
import { CopyBlock } from "../ui/CopyBlock";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Sheet } from "../ui/Page";
import { Prose } from "../ui/Prose";
import { useBot } from "../workspace/context";
import { widgetQuery, type Widget } from "./queries";

export function SignIn({ widget: { secret } }: { widget: Widget }) {
  const { id } = useBot();
  const [isAsking, setAsking] = useState(false);
  const renew = useMutation({
    mutationFn: () => unwrap(api.POST("/api/editor/bots/{bot}/widget/secret", forBot(id))),
    gcTime: 0, // it holds the secret
    onSuccess: () => queryClient.invalidateQueries(widgetQuery(id)),
    onSettled: () => setAsking(false),
  });
  return (
    <Sheet>
      <Group justify="space-between">
        <Title order={2}>{t("widget.signIn")}</Title>
        <Button
          variant="default"
          loading={renew.isPending}
          onClick={() => (secret === "set" ? setAsking(true) : renew.mutate())}
        >
          {t(secret === "set" ? "widget.renew" : "widget.create")}
        </Button>
      </Group>
      <Text c="dimmed">
        <Prose>{t("widget.signInLead")}</Prose>
      </Text>
      {secret === "lost" && <Notice tone="error">{t("widget.lost")}</Notice>}
      <ErrorNotice error={renew.error} />
      {renew.data && (
        <>
          <CopyBlock label={t("widget.secret")}>{renew.data.secret}</CopyBlock>
          <Notice>{t("widget.shownOnce")}</Notice>
        </>
      )}
      {isAsking && (
        <ActionDialog
          title={t("widget.renew")}
          size="sm"
          destructive
          action={t("widget.renew")}
          request={{ isPending: renew.isPending, error: null }}
          onAction={renew.mutate}
          onClose={() => setAsking(false)}
        >
          <Text>{t("widget.renewWarning")}</Text>
        </ActionDialog>
      )}
    </Sheet>
  );
}
