/** The questions by which the keyboard does what a pointer does by dragging. */
import { IconArrowRight } from "@tabler/icons-react";
import { t } from "i18next";
import { placementIn, type CanvasControl } from "../canvas/control";
import { exitName } from "../canvas/elements";
import { KindIcon } from "../canvas/KindIcon";
import type { FlowEdits, Placement } from "../canvas/useFlowEdits";
import { exitsOf } from "../draft/exits";
import { findNode, nodesOf, type Outlet } from "../draft/graph";
import { GROUPS, kindOf, type NodeKind } from "../draft/nodes";
import { ask, type Choice } from "./store";

export const kindChoices = (edits: FlowEdits, add: (kind: NodeKind) => void): Choice[] =>
  GROUPS.flatMap((group) =>
    edits.kindsIn(group).map((kind) => ({
      id: kind,
      label: t(`kinds.${kind}`),
      detail: t(`kindHints.${kind}`),
      group: t(`kindGroups.${group}`),
      icon: <KindIcon kind={kind} />,
      run: () => add(kind),
    })),
  );

export const onlyNode = ({ flow, nodes }: CanvasControl) => (nodes.length === 1 ? findNode(flow, nodes[0]) : undefined);

/** The selected edge, or the exits of the one selected node. */
export function outletsIn(canvas: CanvasControl, which: "all" | "connected") {
  if (canvas.edge) return [{ ...canvas.edge, label: "", target: undefined }];
  const node = onlyNode(canvas);
  if (!node) return [];
  return exitsOf(node)
    .filter(({ target }) => which === "all" || target)
    .map((exit) => ({ node: node.id, exit: exit.id, label: exitName(node, exit), target: exit.target }))
    .sort((a, b) => Number(b.exit === "next") - Number(a.exit === "next"));
}

export function pickOutlet(canvas: CanvasControl, which: "all" | "connected", then: (outlet: Outlet) => void) {
  const choices = outletsIn(canvas, which).map(({ node, exit, label, target }) => ({
    id: exit,
    label,
    detail: target,
    icon: <IconArrowRight size={16} />,
    run: () => then({ node, exit }),
  }));
  if (choices.length === 1) choices[0]?.run();
  else ask(t("palette.whichExit"), choices);
}

export function pickKind(canvas: CanvasControl, where: Placement = placementIn(canvas)) {
  const add = (kind: NodeKind) => {
    canvas.edits.add(kind, where);
    canvas.view.focus();
  };
  ask(t("palette.whichKind"), kindChoices(canvas.edits, add));
}

export function pickTarget({ flow, edits }: CanvasControl, from: Outlet) {
  const others = nodesOf(flow).filter(({ id }) => id !== from.node);
  ask(
    t("palette.whichTarget"),
    others.map((node) => ({
      id: node.id,
      label: node.id,
      detail: t(`kinds.${kindOf(node)}`),
      icon: <KindIcon kind={kindOf(node)} />,
      run: () => edits.connect(from, node.id),
    })),
  );
}
