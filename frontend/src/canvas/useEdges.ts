import type { EdgeChangeset } from "@xyflow/react";
import { useMemo, useState } from "react";
import type { Flow } from "../api/types";
import { same } from "../draft/objects";
import { edgesOf } from "./elements";

/** The edges on the canvas. Most edits leave them as they are, and then none is drawn again. */
export function useEdges(flow: Flow, nodeIsSelected: boolean) {
  const [picked, setPicked] = useState<string>();
  const wanted = useMemo(
    () => edgesOf(flow).map((edge) => ({ ...edge, selected: edge.id === picked })),
    [flow, picked],
  );
  const [view, setView] = useState({ wanted, edges: wanted });
  if (view.wanted !== wanted) setView({ wanted, edges: same(view.edges, wanted) ? view.edges : wanted });
  if (picked && (nodeIsSelected || !wanted.some((edge) => edge.selected))) setPicked(undefined);

  function onChange(changes: EdgeChangeset) {
    const selections = changes.getByType("select");
    if (selections.length) setPicked(selections.find((change) => change.selected)?.id);
  }

  return [view.edges, onChange] as const;
}
