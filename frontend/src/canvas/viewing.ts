/** Which part of a flow is in view. */
import { getViewportForBounds, useReactFlow, useViewportStore, type FitViewOptions } from "@xyflow/react";
import { useEffect, useMemo, useRef, type RefObject } from "react";
import type { Flow, Position } from "../api/types";
import { CARD_WIDTH, snap } from "../draft/layout";
import { own } from "../draft/objects";
import { around, boundsOf, boxesOf, overlap, startBox } from "../draft/space";
import { useBot } from "../workspace/context";
import { cardId, START } from "./elements";

export const MIN_ZOOM = 0.05;
const PADDING = { x: "24px", top: "24px", bottom: "56px" } as const;
const MARGIN = 24;
/** What lies over the bottom of the canvas. */
const CONTROLS_HEIGHT = 48;
const MINIMAP_HEIGHT = 112;
/** A flow opens no smaller than this. */
const LEGIBLE_ZOOM = 0.3;
/** About how much of the window the canvas has, which is not measured yet. */
const SHARE = { width: 0.27, height: 0.75 };
const NEARBY = 240;

/** The whole flow, or else the surroundings of the open node or of the start. */
export function firstView(flow: Flow, node: string | undefined): FitViewOptions {
  const options = { minZoom: LEGIBLE_ZOOM, maxZoom: 1, padding: PADDING, includeHiddenNodes: true };
  const whole = boundsOf(flow);
  const zoom = Math.min((innerWidth * SHARE.width) / whole.width, (innerHeight * SHARE.height) / whole.height);
  if (zoom >= LEGIBLE_ZOOM) return options;
  const boxes = boxesOf(flow);
  const focus = boxes.get(node ?? "");
  const { x, y, height } = focus ?? startBox(flow);
  const column = { x, y: focus ? y - NEARBY : y, width: CARD_WIDTH, height: height + 2 * NEARBY };
  const near = [...boxes].flatMap(([id, box]) => (overlap(box, column) ? [cardId(id)] : []));
  return { ...options, nodes: [...near, ...(focus ? [] : [START])].map((id) => ({ id })) };
}

/** How far a span must shift to lie between 0 and `room`. One that is far off comes to the middle. */
function shiftInto(start: number, length: number, room: number): number {
  const centred = (room - length) / 2;
  const margin = Math.min(MARGIN, centred);
  if (start < -room / 2 || start > room * 1.5) return centred - start;
  if (start < 0) return margin - start;
  return start + length > room ? room - margin - length - start : 0;
}

export type Viewing = ReturnType<typeof useViewing>;

export function useViewing(frame: RefObject<HTMLElement | null>, flowId: string) {
  const view = useReactFlow();
  const { draft } = useBot();
  return useMemo(() => {
    const flow = () => own(draft.getState().files.flows, flowId) ?? {};
    const size = () => ({ width: frame.current?.clientWidth ?? 0, height: frame.current?.clientHeight ?? 0 });
    return {
      zoomIn: () => void view.zoomIn(),
      zoomOut: () => void view.zoomOut(),
      focus: () => frame.current?.focus({ preventScroll: true }),
      fit() {
        const { width, height } = size();
        void view.setViewport(getViewportForBounds(boundsOf(flow()), width, height, MIN_ZOOM, 1, PADDING));
      },
      /** Pans by `dx`, and further if these nodes would be out of sight. */
      reveal(nodes: string[], dx = 0) {
        const { x, y, zoom } = view.getViewport();
        const all = boxesOf(flow());
        const boxes = nodes.flatMap((id) => all.get(id) ?? []);
        let dy = 0;
        if (boxes.length) {
          const box = around(boxes);
          dx += shiftInto(box.x * zoom + x + dx, box.width * zoom, size().width);
          const above = (covered: number) => shiftInto(box.y * zoom + y, box.height * zoom, size().height - covered);
          // Panning brings up the minimap.
          const hasMinimap = dx || above(CONTROLS_HEIGHT) || document.querySelector("[data-minimap]");
          dy = hasMinimap ? above(MINIMAP_HEIGHT) : 0;
        }
        if (dx || dy) void view.setViewport({ x: x + dx, y: y + dy, zoom });
      },
      /** Where a card goes that is dropped at this point of the screen. */
      spotAt(point: Position): Position {
        const { x, y } = view.screenToFlowPosition(point);
        return { x: snap(x - CARD_WIDTH / 2), y: snap(y) };
      },
    };
  }, [view, draft, flowId, frame]);
}

/** Keeps the view's middle when the canvas changes width, and pans to an open node that is out of sight. */
export function useReveal(frame: RefObject<HTMLElement | null>, viewing: Viewing, node: string | undefined) {
  const reportedWidth = useViewportStore((state) => state.width);
  const lastWidth = useRef<number>(undefined);
  useEffect(() => {
    if (!frame.current) return;
    const { clientWidth } = frame.current;
    const dx = (clientWidth - (lastWidth.current ?? clientWidth)) / 2;
    lastWidth.current = clientWidth;
    viewing.reveal(node === undefined || frame.current.matches(":active") ? [] : [node], dx);
  }, [node, frame, reportedWidth, viewing]);
}

/** After each turn of the dev chat, pans to the node that waits. */
export function useFollowChat(frame: RefObject<HTMLElement | null>, viewing: Viewing, flowId: string) {
  const { chat } = useBot();
  useEffect(
    () =>
      chat.subscribe(({ running, place }, before) => {
        const isEditing = frame.current?.matches(":active") || document.activeElement?.closest("[data-editor]");
        if (before.running && !running && place?.flow === flowId && !isEditing) viewing.reveal([place.node]);
      }),
    [chat, frame, viewing, flowId],
  );
}
