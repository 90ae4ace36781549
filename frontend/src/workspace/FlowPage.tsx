import { t } from "i18next";
import { Panel } from "react-resizable-panels";
import type { Flow } from "../api/types";
import { Canvas } from "../canvas/Canvas";
import { findNode, nodesOf } from "../draft/graph";
import { FlowInspector } from "../inspector/FlowInspector";
import { NodeInspector } from "../inspector/NodeInspector";
import { ClaimRoom, useRoomForCode } from "../scripts/room";
import { Divider, Split } from "../ui/Pane";

export function FlowPage({ flowId, flow, nodeId }: { flowId: string; flow: Flow; nodeId: string | undefined }) {
  const node = findNode(flow, nodeId);
  const { panel, claim, hold } = useRoomForCode();
  return (
    <Split id="flow">
      <Panel id="canvas" minSize={240} onPointerDownCapture={hold}>
        <Canvas key={flowId} flowId={flowId} flow={flow} selected={node?.id} />
      </Panel>
      <Divider label={t("workspace.resizeInspector")} />
      <Panel id="inspector" panelRef={panel} defaultSize="45%" minSize={300}>
        {node ? (
          <ClaimRoom value={claim}>
            {/* Not keyed by id: a rename on blur would swallow the click or Tab that caused it. */}
            <NodeInspector key={`${flowId}/${nodesOf(flow).indexOf(node)}`} flowId={flowId} flow={flow} node={node} />
          </ClaimRoom>
        ) : (
          <FlowInspector flowId={flowId} flow={flow} />
        )}
      </Panel>
    </Split>
  );
}
