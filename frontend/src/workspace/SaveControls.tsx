import { Button, Loader, Popover, Stack } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconAlertCircle, IconCheck } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useEffect } from "react";
import { sessionQuery } from "../api/queries";
import { isDirty, type DraftState } from "../draft/state";
import { Conflicts } from "../saving/Conflicts";
import { Notice } from "../ui/Notice";
import { useBot, useDraft } from "./context";
import classes from "./workspace.module.css";

const ALERT = <IconAlertCircle size={14} color="var(--mantine-color-error)" />;
const GLYPHS = {
  saving: <Loader size={12} color="gray" />,
  saved: <IconCheck size={14} />,
  failed: ALERT,
  conflict: ALERT,
};

function saveState(state: DraftState): keyof typeof GLYPHS {
  if (!isDirty(state) && !state.wantsVersion) return "saved";
  if (state.saveError || state.refused.length) return "failed";
  return state.conflicts.length ? "conflict" : "saving";
}

/** Signing in again finishes the save that the expired login stopped. */
function useSaveAfterSignIn() {
  const { draft } = useBot();
  const username = useQuery(sessionQuery).data?.username;
  useEffect(() => {
    if (username && draft.getState().saveError) void draft.save();
  }, [username, draft]);
}

function Trouble() {
  const error = useDraft((state) => state.saveError);
  const kept = useDraft((state) => state.keptInBrowser);
  const refused = useDraft((state) => state.refused);
  return (
    <Stack gap={4}>
      {error && (
        <Notice tone="error">
          {error} {t(kept ? "save.editsKept" : "save.keepOpen")}
        </Notice>
      )}
      {refused.slice(0, 3).map(({ file, message }, index) => (
        <Notice key={index} tone="error">
          {t("save.refused", { file, message })}
        </Notice>
      ))}
    </Stack>
  );
}

export function SaveControls() {
  const { draft } = useBot();
  const state = useDraft(saveState);
  useSaveAfterSignIn();
  useWindowEvent("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    void draft.saveAsVersion();
  });
  return (
    <>
      <Popover opened={state === "failed"} position="bottom" width={320} shadow="md" withRoles={false}>
        <Popover.Target>
          <div className={classes.saveState} role="status" aria-label={t("save.state")}>
            {GLYPHS[state]}
            {t(`save.${state}`)}
          </div>
        </Popover.Target>
        <Popover.Dropdown p={4} style={{ pointerEvents: "none" }}>
          <Trouble />
        </Popover.Dropdown>
      </Popover>
      <Conflicts />
      {state !== "conflict" && (
        <Button
          variant="default"
          title={t("save.hint")}
          aria-keyshortcuts="Control+S Meta+S"
          onClick={() => void draft.saveAsVersion()}
        >
          {t("common.save")}
        </Button>
      )}
    </>
  );
}
