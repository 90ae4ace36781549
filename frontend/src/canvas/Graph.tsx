import "@xyflow/react/dist/base.css";

import { Background, ConnectionLineType, ReactFlow, SelectionMode, type ReactFlowProps } from "@xyflow/react";
import { useMemo, useState } from "react";
import type { Position } from "../api/types";
import type { Outlet } from "../draft/graph";
import { GRID } from "../draft/layout";
import { focusInspector } from "../inspector/seeking";
import { useMay } from "../team/roles";
import { StartCardView, StepCardView } from "./Cards";
import { nodeIdOf, outletOf, type Card, type WireEdge } from "./elements";
import type { SurfaceProps } from "./Surface";
import { useElements } from "./useElements";
import { useFlowEdits, type FlowEdits } from "./useFlowEdits";
import { firstView, MIN_ZOOM } from "./viewing";
import { Wire } from "./Wire";

type FlowProps = ReactFlowProps<Card, WireEdge>;
type OnLooseEdge = (from: Outlet, point: Position) => void;

// Every prop keeps its identity from frame to frame of a drag, or xyflow would draw all cards and edges again.
const SETTINGS = {
  nodeTypes: { start: StartCardView, step: StepCardView },
  edgeTypes: { default: Wire },
  elevateEdgesOnSelect: false,
  defaultMarkerColor: "var(--wire)",
  connectionLineType: ConnectionLineType.SmoothStep,
  isValidConnection: ({ source, target }) => source !== target,
  connectOnClick: false,
  // The keys are the commands'. xyflow's own would listen on the whole page, and make each card a tab stop.
  disableKeyboardA11y: true,
  nodesFocusable: false,
  edgesFocusable: false,
  deleteKeyCode: null,
  panActivationKeyCode: null,
  selectionKeyCode: "Shift",
  multiSelectionKeyCode: ["Shift", "Control", "Meta"],
  selectionMode: SelectionMode.Partial,
  panOnScroll: true,
  zoomOnDoubleClick: false,
  snapToGrid: true,
  snapGrid: [GRID, GRID],
  minZoom: MIN_ZOOM,
  maxZoom: 1.5,
  children: <Background gap={GRID * 2} size={1.5} color="var(--mantine-color-default-border)" />,
} satisfies FlowProps;

function pointerHandlers(edits: FlowEdits, onLooseEdge: OnLooseEdge): FlowProps {
  const onConnect: FlowProps["onConnect"] = ({ source, sourceHandle, target }) => {
    const to = nodeIdOf(target);
    if (to !== undefined) edits.connect({ node: nodeIdOf(source), exit: sourceHandle ?? "next" }, to);
  };
  return {
    onConnect,
    onReconnect: (_, connection) => onConnect(connection),
    onConnectEnd(event, { isValid, fromHandle }) {
      const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
      if (isValid || !fromHandle || !pointer) return;
      const point = { x: pointer.clientX, y: pointer.clientY };
      const below = document.elementFromPoint(point.x, point.y);
      if (below?.closest(".react-flow__pane") && !below.closest(".react-flow__node"))
        onLooseEdge({ node: nodeIdOf(fromHandle.nodeId), exit: fromHandle.id ?? "next" }, point);
    },
    onNodeClick({ shiftKey, ctrlKey, metaKey }, { id }) {
      const node = nodeIdOf(id);
      if (!shiftKey && !ctrlKey && !metaKey) edits.select(node === undefined ? [] : [node]);
    },
    onNodeDoubleClick({ shiftKey, ctrlKey, metaKey }) {
      if (!shiftKey && !ctrlKey && !metaKey) focusInspector();
    },
    onEdgeClick: (_, { id, selectable }) => edits.select([], selectable === false ? undefined : outletOf(id)),
    onPaneClick: () => edits.select([]),
  };
}

export function Graph({ flowId, flow, selected, onLooseEdge }: SurfaceProps & { onLooseEdge: OnLooseEdge }) {
  const edits = useFlowEdits(flowId);
  const mayEdit = useMay("author");
  const { cards, edges, onlyVisible, onCardsChange } = useElements(flowId, flow, selected);
  const handlers = useMemo(() => pointerHandlers(edits, onLooseEdge), [edits, onLooseEdge]);
  const [fitViewOptions] = useState(() => firstView(flow, selected.nodes[0]));
  return (
    <ReactFlow
      {...SETTINGS}
      {...handlers}
      nodesDraggable={mayEdit}
      nodesConnectable={mayEdit}
      edgesReconnectable={mayEdit}
      nodes={cards}
      edges={edges}
      onNodesChange={onCardsChange}
      onlyRenderVisibleElements={onlyVisible}
      fitView
      fitViewOptions={fitViewOptions}
    />
  );
}
