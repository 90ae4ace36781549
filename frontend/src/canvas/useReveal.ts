import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect, useRef, type RefObject } from "react";
import type { Card } from "./elements";

const MARGIN = 24;
const CONTROLS_HEIGHT = 32;

/** How far a span must shift to lie between 0 and `room`; not at all if it does already. */
function shiftInto(start: number, length: number, room: number): number {
  const margin = Math.min(MARGIN, (room - length) / 2);
  if (start < 0) return margin - start;
  return start + length > room ? room - margin - length - start : 0;
}

/** Keeps the view's middle when the canvas changes width, and pans to a selected card that is out of sight. */
export function useReveal(frame: RefObject<HTMLElement | null>, card: Card | undefined) {
  const view = useReactFlow();
  const id = card?.measured ? card.id : undefined;
  const reportedWidth = useViewportStore((state) => state.width);
  const lastWidth = useRef<number>(undefined);
  useEffect(() => {
    if (!frame.current) return;
    const { clientWidth, clientHeight } = frame.current;
    const { x, y, zoom } = view.getViewport();
    let dx = (clientWidth - (lastWidth.current ?? clientWidth)) / 2;
    let dy = 0;
    lastWidth.current = clientWidth;
    if (id && !frame.current.matches(":active")) {
      const bounds = view.getNodesBounds([id]);
      dx += shiftInto(bounds.x * zoom + x + dx, bounds.width * zoom, clientWidth);
      dy += shiftInto(bounds.y * zoom + y, bounds.height * zoom, clientHeight - CONTROLS_HEIGHT);
    }
    if (dx || dy) void view.setViewport({ x: x + dx, y: y + dy, zoom });
  }, [id, frame, reportedWidth, view]);
}
