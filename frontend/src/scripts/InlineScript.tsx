import { Modal } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconArrowsDiagonal, IconFileCode, IconFlask, IconTemplate } from "@tabler/icons-react";
import { t } from "i18next";
import { use, useEffect, useState, type KeyboardEvent } from "react";
import { IconButton } from "../ui/IconButton";
import { LazyWorkbench } from "./LazyWorkbench";
import { ClaimRoom } from "./room";
import { ScriptDialog, type ScriptTask } from "./ScriptDialog";
import { ScriptEditor } from "./ScriptEditor";
import classes from "./scripts.module.css";
import { useTrialOpen } from "./useTrialOpen";

export function InlineScript({ script }: { script: string }) {
  const [expanded, setExpanded] = useState(false);
  const [task, setTask] = useState<ScriptTask>();
  const [, setTrying] = useTrialOpen();
  const close = () => setExpanded(false);
  // A jump from the palette may lead to an input of this very node, which the full-size view would hide.
  useWindowEvent("pushState", close);
  const claimRoom = use(ClaimRoom);
  useEffect(() => claimRoom(), [claimRoom]);

  function openTrial() {
    setTrying(true);
    setExpanded(true);
  }

  /** Monaco's pop-ups, an open list and a dialog above this one each get Escape first. */
  function closeOnEscape({ key, target, currentTarget }: KeyboardEvent) {
    const pressedIn = target as HTMLElement;
    if (key === "Escape" && currentTarget.contains(pressedIn) && !pressedIn.dataset.mantineStopPropagation) close();
  }

  return (
    <div className={classes.inline}>
      <div className={classes.caption}>
        <IconFileCode size={14} />
        <code title={script}>{script}</code>
        <IconButton
          icon={IconTemplate}
          label={t("scripts.gallery.title")}
          size="sm"
          onClick={() => setTask({ to: "replace", path: script })}
        />
        <IconButton icon={IconFlask} label={t("scripts.try")} size="sm" onClick={openTrial} />
        <IconButton icon={IconArrowsDiagonal} label={t("scripts.expand")} size="sm" onClick={() => setExpanded(true)} />
      </div>
      <ScriptEditor script={script} compact />
      <ScriptDialog task={task} onClose={() => setTask(undefined)} />
      <Modal.Root
        opened={expanded}
        onClose={close}
        closeOnEscape={false}
        onKeyDown={closeOnEscape}
        size={1500}
        xOffset={24}
        yOffset={24}
        radius="md"
        transitionProps={{ duration: 100 }}
      >
        <Modal.Overlay backgroundOpacity={0.4} />
        <Modal.Content aria-label={script} classNames={{ content: classes.large }}>
          <LazyWorkbench script={script} onClose={close} />
        </Modal.Content>
      </Modal.Root>
    </div>
  );
}
