import { Button, Modal, Stack, Text } from "@mantine/core";
import { t } from "i18next";
import { removeScript } from "../draft/scripts";
import { DialogButtons } from "../ui/DialogButtons";
import { Notice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import type { TaskProps } from "./ScriptDialog";
import classes from "./scripts.module.css";
import { UserList, useUsers } from "./UsedBy";

export default function DeleteScriptDialog({ path: script, onClose }: TaskProps) {
  const { draft } = useBot();
  const users = useUsers(script);
  const breaks = users.imports.length > 0 || users.uses.some((use) => use.state === "on");
  function remove() {
    onClose();
    draft.edit((files) => removeScript(files, script));
  }
  return (
    <Modal opened onClose={onClose} title={t("scripts.deleteNamed", { script })}>
      <Stack gap="sm">
        <Text size="sm">{t(users.count ? "scripts.stillUsed" : "scripts.unused")}</Text>
        {users.count > 0 && (
          <div className={classes.stacked}>
            <UserList {...users} onLeave={onClose} />
          </div>
        )}
        {breaks && <Notice tone="error">{t("scripts.deleteBreaks")}</Notice>}
        <Text size="xs" c="dimmed">
          {t("scripts.deleteUndo")}
        </Text>
        <DialogButtons onCancel={onClose}>
          <Button color="red.9" data-autofocus onClick={remove}>
            {t("scripts.delete")}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
