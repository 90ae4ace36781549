import { Tooltip } from "@mantine/core";
import { t } from "i18next";
import { memo } from "react";
import { NODE_GROUPS, type NodeKind } from "../draft/nodes";
import classes from "./Canvas.module.css";
import { placementIn, useOpenCanvas } from "./control";
import { KindIcon } from "./KindIcon";
import { DRAGGED_KIND } from "./useDropZone";

export function addToOpenFlow(kind: NodeKind) {
  const { canvas } = useOpenCanvas.getState();
  canvas?.edits.add(kind, placementIn(canvas));
}

/** It takes no tab stops: the keyboard has the "Add node" menu, which comes just before. */
export const NodeStrip = memo(function NodeStrip() {
  const item = (kind: NodeKind) => (
    <Tooltip key={kind} position="right" label={`${t(`kinds.${kind}`)}: ${t(`kindHints.${kind}`)}`}>
      <div
        role="button"
        aria-label={t("commands.addKind", { kind: t(`kinds.${kind}`) })}
        draggable
        onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_KIND, kind)}
        onClick={() => {
          addToOpenFlow(kind);
          useOpenCanvas.getState().canvas?.view.focus();
        }}
      >
        <KindIcon kind={kind} />
      </div>
    </Tooltip>
  );
  return (
    <div className={classes.strip} role="group" aria-label={t("canvas.strip")}>
      <Tooltip.Group openDelay={300}>
        {Object.entries(NODE_GROUPS).map(([group, kinds]) => (
          <div key={group}>{kinds.map(item)}</div>
        ))}
      </Tooltip.Group>
    </div>
  );
});
