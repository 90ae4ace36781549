import { useRef, type DragEvent } from "react";
import { NODE_KINDS } from "../draft/nodes";
import type { CanvasControl } from "./control";
import { nodeIdOf, outletOf } from "./elements";
import type { Placement } from "./useFlowEdits";

export const DRAGGED_KIND = "application/x-talkloom-node-kind";

/** Takes what is dragged from the strip: into an edge, after a card, or onto the empty canvas. */
export function useDropZone({ edits, view }: CanvasControl) {
  const marked = useRef<Element>(undefined);

  function mark(element: Element | undefined) {
    marked.current?.removeAttribute("data-drop");
    marked.current = element;
    element?.setAttribute("data-drop", "");
  }

  function placementOf({ target, clientX, clientY }: DragEvent): [Placement, Element?] {
    const element = (target as Element).closest(".react-flow__edge.selectable, .react-flow__node");
    const id = element?.getAttribute("data-id");
    if (!element || !id) return [{ at: view.spotAt({ x: clientX, y: clientY }) }];
    if (element.matches(".react-flow__node")) {
      const after = nodeIdOf(id);
      return [after === undefined ? { into: { node: undefined, exit: "next" } } : { after }, element];
    }
    return [{ into: outletOf(id) }, element];
  }

  return {
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes(DRAGGED_KIND)) return;
      event.preventDefault();
      mark(placementOf(event)[1]);
    },
    onDragLeave: () => mark(undefined),
    onDrop(event: DragEvent) {
      mark(undefined);
      const kind = NODE_KINDS.find((known) => known === event.dataTransfer.getData(DRAGGED_KIND));
      if (!kind) return;
      event.preventDefault();
      edits.add(kind, placementOf(event)[0]);
      view.focus();
    },
  };
}
