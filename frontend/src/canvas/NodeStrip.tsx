import { Tooltip } from "@mantine/core";
import { t } from "i18next";
import { memo, useState } from "react";
import { GROUPS, kindsIn, type NodeKind } from "../draft/nodes";
import { useHasServer } from "../inspector/useNames";
import { once } from "../ui/once";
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
  const hasServer = useHasServer();
  // One tooltip serves all, since twelve would slow the first paint.
  const [pointed, setPointed] = useState<{ kind: NodeKind; element: HTMLElement }>();
  const item = (kind: NodeKind) => (
    <div
      key={kind}
      role="button"
      aria-label={t("commands.addKind", { kind: t(`kinds.${kind}`) })}
      draggable
      onMouseEnter={({ currentTarget }) => setPointed({ kind, element: currentTarget })}
      onMouseLeave={() => setPointed(undefined)}
      onDragStart={({ dataTransfer }) => {
        setPointed(undefined);
        dataTransfer.setData(DRAGGED_KIND, kind);
      }}
      onClick={once(() => {
        addToOpenFlow(kind);
        useOpenCanvas.getState().canvas?.view.focus();
      })}
    >
      <KindIcon kind={kind} />
    </div>
  );
  return (
    <div className={classes.strip} role="group" aria-label={t("canvas.strip")}>
      {GROUPS.map((group) => (
        <div key={group}>{kindsIn(group, hasServer).map(item)}</div>
      ))}
      {pointed && (
        <Tooltip
          key={pointed.kind}
          opened
          target={pointed.element}
          position="right"
          label={
            <>
              <strong>{t(`kinds.${pointed.kind}`)}</strong>
              <div>{t(`kindHints.${pointed.kind}`)}</div>
            </>
          }
        />
      )}
    </div>
  );
});
