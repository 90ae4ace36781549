import { Button, Group, List, Modal, Stack, Text } from "@mantine/core";
import { t } from "i18next";
import { useBot, useDraft } from "./context";

export function ConflictDialog() {
  const { draft } = useBot();
  const conflicts = useDraft((state) => state.conflicts);
  if (!conflicts.length) return null;
  return (
    <Modal opened onClose={draft.closeConflict} title={t("save.conflict")}>
      <Stack>
        <List spacing={4}>
          {conflicts.map(({ path, version, author }) => (
            <List.Item key={path}>
              <code>{path}</code> {t(version === null ? "save.deletedBy" : "save.changedBy", { author })}
            </List.Item>
          ))}
        </List>
        <Text c="dimmed">{t("save.conflictHint")}</Text>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={() => void draft.takeTheirs()}>
            {t("save.takeTheirs")}
          </Button>
          <Button onClick={() => void draft.keepMine()}>{t("save.keepMine")}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
