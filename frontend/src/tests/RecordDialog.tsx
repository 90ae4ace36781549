import { Button, Checkbox, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import { paths } from "../app/paths";
import { allNodes } from "../draft/references";
import { ErrorNotice, Notice } from "../ui/Notice";
import { useBot, useDraft } from "../workspace/context";
import { addTest } from "./names";
import { runsOf, useRuns } from "./runs";
import { TestState } from "./StateIcon";
import { NameForm } from "./TestDialogs";

function Saved({ file, name, notes, onClose }: { file: string; name: string; notes: string[]; onClose: () => void }) {
  const { id } = useBot();
  const { outcomes, error } = useRuns((state) => state);
  const failed = outcomes.get(file)?.result.passed === false;
  return (
    <Stack>
      <Group gap="xs" wrap="nowrap" role="status">
        <TestState test={file} />
        <Text>
          {t("tests.record.saved", { name })} {failed && t("tests.record.needsWork")}
        </Text>
      </Group>
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <ErrorNotice error={error} />
      <Group justify="flex-end" gap="xs" mt="xs">
        <Button variant="default" autoFocus onClick={onClose}>
          {t("common.done")}
        </Button>
        <Button component={Link} href={paths.tests(id, file)} onClick={onClose}>
          {t("tests.record.open")}
        </Button>
      </Group>
    </Stack>
  );
}

function recorded(bot: string, conversation: string | number, actions: boolean) {
  const about = <Key,>(conversation: Key) => ({ params: { path: { bot, conversation }, query: { actions } } });
  return typeof conversation === "number"
    ? api.GET("/api/editor/bots/{bot}/conversations/{conversation}/test", about(conversation))
    : api.GET("/api/editor/bots/{bot}/dev-chats/{conversation}/test", about(conversation));
}

export default function RecordDialog({
  conversation,
  onClose,
}: {
  conversation: string | number;
  onClose: () => void;
}) {
  const bot = useBot();
  const hasActions = useDraft((state) => allNodes(state.files).some((node) => node.type === "action"));
  const [actions, setActions] = useState(false);
  const recording = useMutation({
    async mutationFn(name: string) {
      await bot.draft.save();
      const { test, notes } = await unwrap(recorded(bot.id, conversation, actions));
      const file = addTest(bot.draft, name, test);
      void runsOf(bot).run([file]);
      return { file, name, notes };
    },
  });
  return (
    <Modal opened onClose={onClose} title={t("tests.record.title")}>
      {recording.data ? (
        <Saved {...recording.data} onClose={onClose} />
      ) : (
        <Stack>
          <Text c="dimmed">{t("tests.record.lead")}</Text>
          {typeof conversation === "number" && <Notice>{t("conversations.copied")}</Notice>}
          <NameForm action={t("common.save")} request={recording} onSubmit={recording.mutate} onClose={onClose}>
            {hasActions && (
              <Checkbox
                label={t("tests.record.actions")}
                description={t("tests.record.actionsHint")}
                checked={actions}
                onChange={(event) => setActions(event.target.checked)}
              />
            )}
          </NameForm>
        </Stack>
      )}
    </Modal>
  );
}
