import type { NodeChangeset } from "@xyflow/react";
import { useMemo, useState } from "react";
import type { Flow } from "../api/types";
import { positionsOf, type Positions } from "../draft/layout";
import { cardsOf, nodeIdOf, reconcile, type Card } from "./elements";
import { useFlowEdits } from "./useFlowEdits";

/** The cards on the canvas. A drag stays in here, and reaches the draft when it ends. */
export function useCards(flowId: string, flow: Flow, selected: string | undefined) {
  const edits = useFlowEdits(flowId);
  const positions = useMemo(() => positionsOf(flow), [flow]);
  const wanted = useMemo(() => cardsOf(flowId, flow, positions, selected), [flowId, flow, positions, selected]);
  const [view, setView] = useState({ wanted, cards: wanted });
  if (view.wanted !== wanted) setView({ wanted, cards: reconcile(view.cards, wanted) });

  function onChange(changes: NodeChangeset<Card>) {
    setView((shown) => ({ ...shown, cards: changes.applyTo(shown.cards) }));

    const selections = changes.getByType("select");
    const picked = selections.find((change) => change.selected);
    if (selections.length) edits.open(picked && nodeIdOf(picked.id));

    const dropped: Positions = new Map();
    for (const { id, position, dragging } of changes.getByType("position")) {
      const node = nodeIdOf(id);
      if (node !== undefined && position && !dragging) dropped.set(node, position);
    }
    if (dropped.size) edits.move(dropped);
  }

  return [view.cards, onChange] as const;
}
