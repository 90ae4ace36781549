import { ReactFlowProvider } from "@xyflow/react";
import { t } from "i18next";
import { useMay } from "../team/roles";
import { Pane } from "../ui/Pane";
import classes from "./Canvas.module.css";
import { NodeStrip } from "./NodeStrip";
import { Surface, type SurfaceProps } from "./Surface";
import { CanvasHeader } from "./Toolbars";

export function Canvas(props: SurfaceProps) {
  const mayEdit = useMay("author");
  return (
    <Pane label={t("canvas.title")}>
      <CanvasHeader flowId={props.flowId} />
      <div className={classes.body}>
        {mayEdit && <NodeStrip />}
        <ReactFlowProvider>
          <Surface {...props} />
        </ReactFlowProvider>
      </div>
    </Pane>
  );
}
