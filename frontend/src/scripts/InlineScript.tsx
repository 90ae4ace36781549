import { Modal } from "@mantine/core";
import { IconArrowsDiagonal, IconFileCode } from "@tabler/icons-react";
import { t } from "i18next";
import { use, useEffect, useState } from "react";
import { IconButton } from "../ui/IconButton";
import { ClaimRoom } from "./room";
import { ScriptEditor } from "./ScriptEditor";
import classes from "./scripts.module.css";

export function InlineScript({ script }: { script: string }) {
  const [expanded, setExpanded] = useState(false);
  const close = () => setExpanded(false);
  const claimRoom = use(ClaimRoom);
  useEffect(() => claimRoom(), [claimRoom]);
  return (
    <div className={classes.inline}>
      <div className={classes.caption}>
        <IconFileCode size={14} />
        <code title={script}>{script}</code>
        <IconButton icon={IconArrowsDiagonal} label={t("scripts.expand")} size="sm" onClick={() => setExpanded(true)} />
      </div>
      <ScriptEditor script={script} compact />
      <Modal
        opened={expanded}
        onClose={close}
        // Escape closes Monaco's own pop-ups first; only one that it does not use bubbles up to here.
        closeOnEscape={false}
        onKeyDown={(event) => event.key === "Escape" && close()}
        title={script}
        size={1100}
        padding="md"
        classNames={{ body: classes.large }}
      >
        <ScriptEditor script={script} line={1} />
      </Modal>
    </div>
  );
}
