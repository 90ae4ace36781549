import { Button, Code, Group, Modal, Stack, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, queryClient, unwrap } from "../api/client";
import { deploymentsQuery } from "../api/queries";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
import { useBot, useDraft } from "../workspace/context";
import { openBotQuery } from "../workspace/openBots";
import { ProblemList } from "../workspace/Problems";
import { ApiAccess } from "./ApiAccess";

function Changes() {
  const { undeployed, live_deployment: number } = useDraft((state) => state.status);
  if (number && !undeployed.length) return <Text c="dimmed">{t("deploy.unchanged", { number })}</Text>;
  return (
    <Stack gap="xs">
      <Text c="dimmed">{number ? t("deploy.changed", { number }) : t("deploy.first")}</Text>
      <Group gap={4} mah={160} style={{ overflowY: "auto" }}>
        {undeployed.map((file) => (
          <Code key={file}>{file}</Code>
        ))}
      </Group>
    </Stack>
  );
}

/** Opens on a draft that has just been saved. */
export function DeployDialog({ onClose }: { onClose: () => void }) {
  const { id } = useBot();
  const problems = useDraft((state) => state.status.problems);
  const [note, setNote] = useState("");
  const deploy = useMutation({
    mutationFn: () => unwrap(api.POST("/api/editor/bots/{bot}/deployments", { ...forBot(id), body: { note } })),
    onSettled() {
      // The draft's status then names the new deployment, or the problems for which it was refused.
      void queryClient.invalidateQueries(openBotQuery(id));
      void queryClient.invalidateQueries(deploymentsQuery(id));
    },
  });

  if (deploy.data) {
    return (
      <Modal opened onClose={onClose} title={t("deploy.done", { number: deploy.data.number })} size={780}>
        <Stack>
          <Text c="dimmed">{t("deploy.doneHint")}</Text>
          <ApiAccess>
            <Button onClick={onClose}>{t("common.done")}</Button>
          </ApiAccess>
        </Stack>
      </Modal>
    );
  }
  return (
    <Modal opened onClose={onClose} title={t("deploy.title")} size="lg">
      <Stack>
        <Changes />
        {problems.length ? (
          <Stack gap={4}>
            <Notice tone="error">{t("deploy.blocked", { count: problems.length })}</Notice>
            <ProblemList problems={problems} onJump={onClose} />
          </Stack>
        ) : (
          <>
            <Textarea
              label={t("deploy.note")}
              placeholder={t("deploy.noteHint")}
              minRows={2}
              data-autofocus
              value={note}
              onChange={(event) => setNote(event.target.value)}
            />
            <ErrorNotice error={deploy.error} />
          </>
        )}
        <DialogButtons onCancel={onClose}>
          <Button disabled={problems.length > 0} loading={deploy.isPending} onClick={() => deploy.mutate()}>
            {t("deploy.deploy")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
