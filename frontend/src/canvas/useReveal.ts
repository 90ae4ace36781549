import { useReactFlow } from "@xyflow/react";
import { useEffect, type RefObject } from "react";
import type { Card } from "./elements";

const MARGIN = 24;

/** How far a span must shift to lie within another; not at all if it does already. */
function shiftInto(start: number, end: number, min: number, max: number): number {
  if (start < min) return min + MARGIN - start;
  return end > max ? max - MARGIN - end : 0;
}

/** Pans to a card that was added or jumped to outside the visible area. */
export function useReveal(frame: RefObject<HTMLElement | null>, card: Card | undefined) {
  const view = useReactFlow();
  const id = card?.measured ? card.id : undefined;
  useEffect(() => {
    if (!id || !frame.current) return;
    const { x, y, width, height } = view.getNodesBounds([id]);
    const { x: left, y: top, zoom } = view.getViewport();
    const dx = shiftInto(x * zoom + left, (x + width) * zoom + left, 0, frame.current.clientWidth);
    const dy = shiftInto(y * zoom + top, (y + height) * zoom + top, 0, frame.current.clientHeight);
    if ((dx || dy) && !frame.current.matches(":active")) void view.setViewport({ x: left + dx, y: top + dy, zoom });
  }, [id, frame, view]);
}
