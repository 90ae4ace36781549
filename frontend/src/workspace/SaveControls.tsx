import { Button, Group, Loader, Popover } from "@mantine/core";
import { useHotkeys, useWindowEvent } from "@mantine/hooks";
import { IconAlertCircle, IconArrowBackUp, IconArrowForwardUp, IconCheck, IconPointFilled } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useEffect } from "react";
import { sessionQuery } from "../api/queries";
import { isDirty, type DraftState } from "../draft/store";
import { IconButton } from "../ui/IconButton";
import { Notice } from "../ui/Notice";
import { useBot, useDraft } from "./context";
import classes from "./workspace.module.css";

const GLYPHS = {
  saving: <Loader size={12} color="gray" />,
  saved: <IconCheck size={14} />,
  unsaved: <IconPointFilled size={14} color="var(--mantine-color-orange-6)" />,
  failed: <IconAlertCircle size={14} color="var(--mantine-color-error)" />,
};

function saveState(state: DraftState): keyof typeof GLYPHS {
  if (state.saving) return "saving";
  if (!isDirty(state)) return "saved";
  return state.saveError ? "failed" : "unsaved";
}

/** Signing in again finishes the save that the expired login stopped. */
function useSaveAfterSignIn() {
  const { draft } = useBot();
  const username = useQuery(sessionQuery).data?.username;
  useEffect(() => {
    if (username && draft.getState().saveError) void draft.save();
  }, [username, draft]);
}

export function SaveControls() {
  const { draft } = useBot();
  const state = useDraft(saveState);
  const error = useDraft((draftState) => draftState.saveError);
  useSaveAfterSignIn();
  useWindowEvent("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    void draft.save();
  });
  return (
    <>
      <div className={classes.saveState} role="status" aria-label={t("save.state")}>
        {GLYPHS[state]}
        {t(`save.${state}`)}
      </div>
      <Popover opened={state === "failed"} position="bottom-end" width={320} shadow="md" withRoles={false}>
        <Popover.Target>
          <Button variant="default" aria-keyshortcuts="Control+S Meta+S" onClick={() => void draft.save()}>
            {t("common.save")}
          </Button>
        </Popover.Target>
        <Popover.Dropdown p={4}>
          <Notice tone="error">
            {error} {t("save.editsKept")}
          </Notice>
        </Popover.Dropdown>
      </Popover>
    </>
  );
}

export function UndoControls() {
  const { draft } = useBot();
  const canUndo = useDraft((state) => state.past.length > 0);
  const canRedo = useDraft((state) => state.future.length > 0);
  // Inputs and Monaco keep these keys for their own text.
  useHotkeys([
    ["mod+Z", draft.undo],
    ["mod+shift+Z", draft.redo],
  ]);
  return (
    <Group gap={0} wrap="nowrap">
      <IconButton icon={IconArrowBackUp} label={t("save.undo")} disabled={!canUndo} onClick={draft.undo} />
      <IconButton icon={IconArrowForwardUp} label={t("save.redo")} disabled={!canRedo} onClick={draft.redo} />
    </Group>
  );
}
