/** The part of the canvas that holds the focus, and takes keys, the clipboard, drops and right clicks. */
import { Center, EmptyState, VisuallyHidden } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useViewportStore } from "@xyflow/react";
import { t } from "i18next";
import { useCallback, useId, useLayoutEffect, useMemo, useRef, useState, type MouseEvent } from "react";
import type { Flow, Position } from "../api/types";
import { useStartChatAt } from "../chat/live";
import { exitsOf } from "../draft/exits";
import { findNode, nodesOf, type Outlet } from "../draft/graph";
import { problemsOfNode } from "../draft/problems";
import { menuChoices, onCanvasKey } from "../palette/commands";
import { kindChoices } from "../palette/picking";
import { useBot, useProblems } from "../workspace/context";
import classes from "./Canvas.module.css";
import { onClipboard } from "./clipboard";
import { useOpenCanvas, type CanvasControl } from "./control";
import { exitName, nameOf, nodeIdOf, outletOf } from "./elements";
import { Graph } from "./Graph";
import { Minimap } from "./Minimap";
import { PointMenu, type Offer } from "./PointMenu";
import type { Selected } from "./selection";
import { ViewControls } from "./Toolbars";
import { useDropZone } from "./useDropZone";
import { useFlowEdits } from "./useFlowEdits";
import { useFollowChat, useReveal, useViewing } from "./viewing";

export interface SurfaceProps {
  flowId: string;
  flow: Flow;
  selected: Selected;
}

/** Below this zoom no text can be read, so none is painted. */
const FAR = 0.25;
const BY_POINTER = { preventScroll: true, focusVisible: false };

/** What a screen reader says of the selection, since the focus stays on the canvas. */
function Announcement({ flowId, flow, selected: { nodes } }: SurfaceProps) {
  const problems = useProblems();
  const node = nodes.length === 1 ? findNode(flow, nodes[0]) : undefined;
  if (!node) return nodes.length ? t("canvas.selected", { count: nodes.length }) : null;
  const ways = exitsOf(node).flatMap((exit) => (exit.target ? `${exitName(node, exit)}: ${exit.target}` : []));
  const faults = problemsOfNode(problems, flowId, node).length;
  return [nameOf(node), ...ways, ...(faults ? [t("problems.count", { count: faults })] : [])].join(". ");
}

function selectionAt(target: Element, { nodes }: Selected): Selected {
  const idOf = (selector: string) => target.closest(selector)?.getAttribute("data-id");
  const [card, edge] = [idOf(".react-flow__node"), idOf(".react-flow__edge.selectable")];
  const node = card ? nodeIdOf(card) : undefined;
  if (node !== undefined) return { nodes: nodes.includes(node) ? nodes : [node], edge: undefined };
  return { nodes: [], edge: edge ? outletOf(edge) : undefined };
}

export function Surface(props: SurfaceProps) {
  const { flowId, flow, selected } = props;
  const bot = useBot();
  const edits = useFlowEdits(flowId);
  const frame = useRef<HTMLDivElement>(null);
  const view = useViewing(frame, flowId);
  const far = useViewportStore(({ transform }) => transform[2] < FAR);
  const [offer, setOffer] = useState<Offer>();
  const startChatAt = useStartChatAt();
  const hint = useId();
  const canvas = useMemo(
    (): CanvasControl => ({ bot, flowId, flow, edits, view, startChatAt, ...selected }),
    [bot, flowId, flow, edits, view, startChatAt, selected],
  );
  const dropZone = useDropZone(canvas);
  useReveal(frame, view, selected.nodes.length === 1 ? selected.nodes[0] : undefined);
  useFollowChat(frame, view, flowId);
  useLayoutEffect(() => useOpenCanvas.setState({ canvas }), [canvas]);
  useLayoutEffect(() => () => useOpenCanvas.setState({ canvas: undefined }), []);

  const hasFocus = () => !!frame.current?.parentElement?.contains(document.activeElement);
  const takeClipboard = (event: ClipboardEvent) => onClipboard(event, canvas, hasFocus());
  useWindowEvent("copy", takeClipboard);
  useWindowEvent("cut", takeClipboard);
  useWindowEvent("paste", takeClipboard);

  const offerKinds = useCallback(
    (from: Outlet, point: Position) => {
      const choices = kindChoices(edits, (kind) => edits.add(kind, { from, at: view.spotAt(point) }));
      setOffer({ point, label: t("canvas.add"), choices });
    },
    [edits, view],
  );

  function offerCommands(event: MouseEvent) {
    event.preventDefault();
    const point = { x: event.clientX, y: event.clientY };
    // The keyboard's menu key aims at the frame, and means what is selected.
    const aim = event.target === frame.current ? undefined : selectionAt(event.target as Element, selected);
    if (aim) edits.select(aim.nodes, aim.edge);
    const aimed = { ...canvas, ...aim, at: aim && !aim.nodes.length ? view.spotAt(point) : undefined };
    setOffer({ point, label: t("palette.commands"), choices: menuChoices(aimed) });
  }

  function closeOffer() {
    setOffer(undefined);
    view.focus();
  }

  return (
    <>
      <div className={classes.surface} onKeyDown={(event) => onCanvasKey(event, canvas)}>
        <div
          ref={frame}
          className={classes.frame}
          role="application"
          tabIndex={0}
          aria-label={t("canvas.graph", { flow: flowId })}
          aria-describedby={hint}
          data-far={far || undefined}
          onPointerDownCapture={({ currentTarget }) => currentTarget.focus(BY_POINTER)}
          onContextMenu={offerCommands}
          {...dropZone}
        >
          <Graph {...props} onLooseEdge={offerKinds} />
        </div>
        {!nodesOf(flow).length && (
          <Center className={classes.hint}>
            <EmptyState size="sm" title={t("canvas.empty")} description={t("canvas.emptyHint")} />
          </Center>
        )}
        <ViewControls />
        <Minimap flow={flow} selected={selected.nodes} />
        <span id={hint} hidden>
          {t("canvas.keysHint")}
        </span>
        <VisuallyHidden aria-live="polite">
          <Announcement {...props} />
        </VisuallyHidden>
      </div>
      {offer && <PointMenu {...offer} onClose={closeOffer} />}
    </>
  );
}
