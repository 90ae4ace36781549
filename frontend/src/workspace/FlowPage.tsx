import { t } from "i18next";
import { useEffect } from "react";
import { Panel } from "react-resizable-panels";
import type { Flow } from "../api/types";
import { Canvas } from "../canvas/Canvas";
import { useFollowRenames, useSelected } from "../canvas/selection";
import { useWide } from "../canvas/wide";
import { findNode } from "../draft/graph";
import { FlowInspector } from "../inspector/FlowInspector";
import { GroupInspector } from "../inspector/GroupInspector";
import { NodeInspector } from "../inspector/NodeInspector";
import { ClaimRoom, useRoomForCode } from "../scripts/room";
import { EditableBy } from "../team/Restricted";
import { Divider, Split } from "../ui/Pane";

export function FlowPage({ flowId, flow, nodeId }: { flowId: string; flow: Flow; nodeId: string | undefined }) {
  const selected = useSelected(flowId, flow, nodeId);
  const node = selected.nodes.length === 1 ? findNode(flow, selected.nodes[0]) : undefined;
  const key = useFollowRenames(flowId, node?.id);
  const { panel, claim, hold } = useRoomForCode();
  const wide = useWide();
  useEffect(() => () => useWide.setState(false), []);

  function inspector() {
    // The key outlasts a rename, which on blur would else swallow the click or Tab that caused it.
    if (node) return <NodeInspector key={key} flowId={flowId} flow={flow} node={node} />;
    if (selected.nodes.length) return <GroupInspector flowId={flowId} flow={flow} ids={selected.nodes} />;
    return <FlowInspector flowId={flowId} flow={flow} />;
  }

  return (
    <Split id="flow" panelIds={wide ? ["canvas"] : ["canvas", "inspector"]}>
      <Panel id="canvas" minSize={240} onPointerDownCapture={hold}>
        <Canvas key={flowId} flowId={flowId} flow={flow} selected={selected} />
      </Panel>
      {!wide && (
        <>
          <Divider label={t("workspace.resizeInspector")} />
          <Panel id="inspector" panelRef={panel} defaultSize="45%" minSize={300} data-editor>
            <ClaimRoom value={claim}>
              <EditableBy>{inspector()}</EditableBy>
            </ClaimRoom>
          </Panel>
        </>
      )}
    </Split>
  );
}
