import type { NodeChangeset } from "@xyflow/react";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import type { Flow } from "../api/types";
import { nodesOf } from "../draft/graph";
import { positionsOf, type Positions } from "../draft/layout";
import { cardsOf, edgesOf, nodeIdOf, withoutEstimates, type Card, type WireEdge } from "./elements";
import type { Selected } from "./selection";
import { useFlowEdits } from "./useFlowEdits";

/** Above this many nodes, only the cards in view are drawn. */
const LARGE = 60;

/** The cards and edges on the canvas. A drag stays in here, and reaches the draft when it ends. */
export function useElements(flowId: string, flow: Flow, selected: Selected) {
  const edits = useFlowEdits(flowId);
  const onlyVisible = nodesOf(flow).length > LARGE;
  function draw(oldCards: Card[], oldEdges: WireEdge[]) {
    const edges = edgesOf(flow, selected.edge, oldEdges);
    const drawing = { flowId, flow, positions: positionsOf(flow), selected: selected.nodes, edges, onlyVisible };
    return { flow, selected, cards: cardsOf(drawing, oldCards), edges };
  }
  const [shown, setShown] = useState(() => draw([], []));
  if (shown.flow !== flow || shown.selected !== selected) setShown(draw(shown.cards, shown.edges));

  // xyflow can report two changes of the selection before the first is drawn.
  const latest = useRef(selected.nodes);
  useLayoutEffect(() => {
    latest.current = selected.nodes;
  }, [selected]);

  const onCardsChange = useCallback(
    (changes: NodeChangeset<Card>) => {
      setShown((before) => ({ ...before, cards: changes.applyTo(before.cards).map(withoutEstimates) }));

      const selections = changes.getByType("select");
      if (selections.length) {
        const nodes = new Set(latest.current);
        for (const { id, selected: picked } of selections) {
          const node = nodeIdOf(id);
          if (node !== undefined) nodes[picked ? "add" : "delete"](node);
        }
        latest.current = [...nodes];
        edits.select(latest.current);
      }

      const dropped: Positions = new Map();
      for (const { id, position, dragging } of changes.getByType("position")) {
        const node = nodeIdOf(id);
        if (node !== undefined && position && !dragging) dropped.set(node, position);
      }
      if (dropped.size) edits.move(dropped);
    },
    [edits],
  );

  return { cards: shown.cards, edges: shown.edges, onlyVisible, onCardsChange };
}
