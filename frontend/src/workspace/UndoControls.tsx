import { Group } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { IconArrowBackUp, IconArrowForwardUp } from "@tabler/icons-react";
import { t } from "i18next";
import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { pathOfPlace } from "../app/paths";
import { contentOf, flowFile, scriptFile, SETTINGS_FILE } from "../draft/files";
import { findNode } from "../draft/graph";
import { own } from "../draft/objects";
import { scriptsRunBy } from "../draft/scriptUses";
import { IconButton } from "../ui/IconButton";
import { useBot, useDraft } from "./context";
import { useSelection } from "./useSelection";

/** An undo of something that is not on the screen would go unnoticed, so it goes there. */
function useShowWhatIsUndone() {
  const { id, draft } = useBot();
  const { flow, node } = useSelection();
  useEffect(
    () =>
      draft.onTravel((changed) => {
        const { files } = draft.getState();
        const selected = flow === undefined ? undefined : findNode(own(files.flows, flow) ?? {}, node);
        const scripts = (selected ? scriptsRunBy(selected) : []).map(scriptFile);
        const pageOf = (file: string) => pathOfPlace(id, { file });
        const isShown = (file: string) =>
          file === flowFile(flow ?? "") || scripts.includes(file) || location.pathname === pageOf(file);
        const present = changed.filter((file) => contentOf(files, file) !== undefined);
        const target = present.find((file) => file !== SETTINGS_FILE) ?? present[0];
        if (target && !present.some(isShown)) navigate(pageOf(target));
      }),
    [id, draft, flow, node],
  );
}

export function UndoControls() {
  const { draft } = useBot();
  const canUndo = useDraft((state) => state.past.length > 0);
  const canRedo = useDraft((state) => state.future.length > 0);
  useShowWhatIsUndone();
  const unlessInDialog = (travel: () => void) => () => document.querySelector("[aria-modal=true]") ?? travel();
  // Inputs and Monaco keep these keys for their own text.
  useHotkeys([
    ["mod+Z", unlessInDialog(draft.undo)],
    ["mod+shift+Z", unlessInDialog(draft.redo)],
    ["mod+Y", unlessInDialog(draft.redo)],
  ]);
  return (
    <Group gap={0} wrap="nowrap">
      <IconButton icon={IconArrowBackUp} label={t("save.undo")} disabled={!canUndo} onClick={draft.undo} />
      <IconButton icon={IconArrowForwardUp} label={t("save.redo")} disabled={!canRedo} onClick={draft.redo} />
    </Group>
  );
}
