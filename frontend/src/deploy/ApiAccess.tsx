import { Button, Group } from "@mantine/core";
import { IconKey } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import { api, forBot, unwrap } from "../api/client";
import { useMay } from "../team/roles";
import { CopyBlock } from "../ui/CopyBlock";
import { ErrorNotice, Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";

function curlCommand(bot: string, key: string): string {
  return [
    `curl ${location.origin}/api/v1/bots/${encodeURIComponent(bot)}/conversations/demo/messages`,
    `-H "Authorization: Bearer ${key}"`,
    `-H "Content-Type: application/json"`,
    `-d '{"text": "Hello"}'`,
  ].join(" \\\n  ");
}

/** How to reach the deployed bot. The children are further buttons. */
export function ApiAccess({ children }: PropsWithChildren) {
  const { id } = useBot();
  const mayMakeKey = useMay("publisher");
  const createKey = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/editor/bots/{bot}/keys", { ...forBot(id), body: { reads_transcripts: false } })),
    gcTime: 0,
  });
  const key = createKey.data?.key;
  return (
    <>
      <CopyBlock label={t("deploy.command")}>{curlCommand(id, key ?? "$TALKLOOM_KEY")}</CopyBlock>
      {key && (
        <>
          <Notice>{t("deploy.keyOnce")}</Notice>
          <CopyBlock label={t("deploy.key")}>{key}</CopyBlock>
        </>
      )}
      <ErrorNotice error={createKey.error} />
      <Group justify="flex-end" gap="xs">
        {!key && mayMakeKey && (
          <Button
            variant="default"
            leftSection={<IconKey size={16} />}
            loading={createKey.isPending}
            onClick={() => createKey.mutate()}
          >
            {t("deploy.createKey")}
          </Button>
        )}
        {children}
      </Group>
    </>
  );
}
