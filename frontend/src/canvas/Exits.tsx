import { Handle, Position } from "@xyflow/react";
import { t } from "i18next";
import type { FlowNode } from "../api/types";
import { exitRows, wayBack } from "../draft/exits";
import classes from "./Cards.module.css";
import { BACK, exitName } from "./elements";

/** A row with a handle for each exit but `next`, which is named below them where it is the last resort. */
export function Exits({ node, selected }: { node: FlowNode; selected: boolean }) {
  return (
    <>
      {exitRows(node, selected).map((exit) => (
        <div key={exit.id} className={classes.branch} data-kind={exit.kind}>
          {exit.kind === "branch" ? <code>{exitName(node, exit)}</code> : <span>{exitName(node, exit)}</span>}
          <Handle type="source" id={exit.id} position={Position.Right} className={classes.outlet} />
        </div>
      ))}
      {(node.type === "condition" || node.type === "wait") && (
        <div className={classes.branch} data-otherwise>
          {t(`canvas.otherwise.${node.type === "wait" && node.optional ? "optional" : node.type}`)}
        </div>
      )}
      {wayBack(node) !== undefined && (
        <Handle type="source" id={BACK} position={Position.Left} className={classes.anchor} isConnectable={false} />
      )}
    </>
  );
}
