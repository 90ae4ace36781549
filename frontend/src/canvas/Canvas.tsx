import "@xyflow/react/dist/base.css";

import { Center, EmptyState } from "@mantine/core";
import { Background, ConnectionLineType, ReactFlow, ReactFlowProvider } from "@xyflow/react";
import { t } from "i18next";
import { useRef, type KeyboardEvent } from "react";
import type { Flow } from "../api/types";
import { nodesOf } from "../draft/graph";
import { GRID } from "../draft/layout";
import { Pane } from "../ui/Pane";
import classes from "./Canvas.module.css";
import { StartCardView, StepCardView } from "./Cards";
import { CanvasHeader, FIT, ZoomControls } from "./Toolbars";
import { useCards } from "./useCards";
import { useEdges } from "./useEdges";
import { useFlowEdits } from "./useFlowEdits";
import { useReveal } from "./useReveal";
import { Wire } from "./Wire";

const CARD_TYPES = { start: StartCardView, step: StepCardView };
const EDGE_TYPES = { default: Wire };
const SNAP: [number, number] = [GRID, GRID];

interface Props {
  flowId: string;
  flow: Flow;
  selected: string | undefined;
}

function Graph({ flowId, flow, selected }: Props) {
  const edits = useFlowEdits(flowId);
  const frame = useRef<HTMLDivElement>(null);
  const [cards, onCardsChange] = useCards(flowId, flow, selected);
  const [edges, onEdgesChange] = useEdges(flow, selected !== undefined);
  useReveal(
    frame,
    cards.find((card) => card.selected),
  );

  // xyflow's own delete key listens on the whole page. This one hears only what is pressed on the canvas.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Backspace" && event.key !== "Delete") return;
    const edge = edges.find((candidate) => candidate.selected);
    if (edge) edits.unlink(edge);
    else if (selected) edits.remove(selected);
  }

  return (
    <div ref={frame} className={classes.frame} onKeyDown={onKeyDown}>
      <ReactFlow
        nodes={cards}
        edges={edges}
        nodeTypes={CARD_TYPES}
        edgeTypes={EDGE_TYPES}
        elevateEdgesOnSelect={false}
        defaultMarkerColor="var(--wire)"
        connectionLineType={ConnectionLineType.SmoothStep}
        isValidConnection={({ source, target }) => source !== target}
        onNodesChange={onCardsChange}
        onEdgesChange={onEdgesChange}
        onConnect={edits.link}
        onReconnect={(_, connection) => edits.link(connection)}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        panOnScroll
        snapToGrid
        snapGrid={SNAP}
        minZoom={0.2}
        maxZoom={1.5}
        fitView
        fitViewOptions={FIT}
      >
        <Background gap={GRID * 2} size={1.5} color="var(--mantine-color-default-border)" />
        <ZoomControls onTidy={edits.tidy} />
      </ReactFlow>
      {!nodesOf(flow).length && (
        <Center className={classes.hint}>
          <EmptyState size="sm" title={t("canvas.empty")} description={t("canvas.emptyHint")} />
        </Center>
      )}
    </div>
  );
}

export function Canvas(props: Props) {
  return (
    <Pane label={t("canvas.title")}>
      <CanvasHeader flowId={props.flowId} selected={props.selected} />
      <ReactFlowProvider>
        <Graph {...props} />
      </ReactFlowProvider>
    </Pane>
  );
}
