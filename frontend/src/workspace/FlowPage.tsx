import { t } from "i18next";
import { Panel } from "react-resizable-panels";
import type { Flow } from "../api/types";
import { Canvas } from "../canvas/Canvas";
import { findNode } from "../draft/graph";
import { FlowInspector } from "../inspector/FlowInspector";
import { NodeInspector } from "../inspector/NodeInspector";
import { Divider, Split } from "../ui/Pane";

export function FlowPage({ flowId, flow, nodeId }: { flowId: string; flow: Flow; nodeId: string | undefined }) {
  const node = findNode(flow, nodeId);
  return (
    <Split id="flow">
      <Panel id="canvas" minSize={240}>
        <Canvas flowId={flowId} flow={flow} selected={node?.id} />
      </Panel>
      <Divider label={t("workspace.resizeInspector")} />
      <Panel id="inspector" defaultSize="45%" minSize={300}>
        {node ? (
          <NodeInspector key={node.id} flowId={flowId} flow={flow} node={node} />
        ) : (
          <FlowInspector flowId={flowId} flow={flow} />
        )}
      </Panel>
    </Split>
  );
}
