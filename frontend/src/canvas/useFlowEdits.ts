/** What the canvas does to a flow. Each function is one undo step, and selects what it made. */
import { useMemo } from "react";
import type { Flow, FlowNode, Position } from "../api/types";
import { paste, type Clip } from "../draft/clip";
import { looseEnd } from "../draft/exits";
import type { Files } from "../draft/files";
import { connect, findNode, nodesOf, removeNodes, targetOf, type Outlet } from "../draft/graph";
import { arrange, ORIGIN, place, positionsOf, type Positions } from "../draft/layout";
import { kindsIn, newNode, type GROUPS, type NodeKind } from "../draft/nodes";
import { own } from "../draft/objects";
import { scriptCreator } from "../draft/scripts";
import { around, boxOf, makeRoom, spotBelow } from "../draft/space";
import { useBot } from "../workspace/context";
import type { OpenBot } from "../workspace/openBots";
import { select } from "./selection";

/** A new node follows a node if the flow ended there, goes into an edge, or lies at a point, joined to an outlet. */
export type Placement = { after: string | undefined } | { into: Outlet } | { at: Position; from?: Outlet };

function join(flow: Flow, node: FlowNode, where: Placement) {
  let from: Outlet | undefined;
  if ("at" in where) {
    from = where.from;
    node.position = where.at;
  } else if ("after" in where) {
    const previous = findNode(flow, where.after);
    const exit = previous && looseEnd(previous);
    from = exit && { node: previous.id, exit: exit.id };
    node.position = spotBelow(flow, node, where.after);
  } else {
    from = where.into;
    const source = findNode(flow, from.node)?.position;
    const target = findNode(flow, targetOf(flow, from))?.position;
    const leadsDown = target && (!source || source.y < target.y);
    node.position = leadsDown ? { ...target } : spotBelow(flow, node, from.node);
    if (leadsDown) makeRoom(flow, node, target.y);
  }
  // A new entry leads on to the old one, which nothing might reach otherwise.
  if (from && ("into" in where || from.node === undefined)) looseEnd(node)?.leadTo(targetOf(flow, from));
  flow.nodes = [...nodesOf(flow), node];
  if (from) connect(flow, from, node.id);
}

/** Some nodes are arranged where they lie; the whole flow starts at the origin. */
function tidy(flow: Flow, ids: string[]) {
  const nodes = nodesOf(flow).filter(({ id }) => !ids.length || ids.includes(id));
  const corner = ids.length ? around(nodes.map((node) => boxOf(node))) : ORIGIN;
  place(flow, new Map([...arrange(nodes, corner.x)].map(([id, { x, y }]) => [id, { x, y: y + corner.y }])));
}

function flowEdits({ id, draft, catalog }: OpenBot, flowId: string) {
  const open = (nodes: string[], edge?: Outlet) => select(id, flowId, nodes, edge);

  /** Pins the arranged nodes first, or a changed graph would make them jump. */
  function edit(recipe: (flow: Flow, files: Files) => void, undoGroup?: string) {
    draft.edit((files) => {
      const flow = own(files.flows, flowId);
      if (!flow) return;
      if (nodesOf(flow).some((node) => !node.position)) place(flow, positionsOf(flow));
      recipe(flow, files);
    }, undoGroup);
  }

  function create(recipe: (flow: Flow, files: Files) => string[]) {
    let added: string[] = [];
    edit((flow, files) => (added = recipe(flow, files)));
    open(added);
    return added;
  }

  return {
    select: open,
    kindsIn: (group: (typeof GROUPS)[number]) => kindsIn(group, !!draft.getState().files.settings.action_server),
    add: (kind: NodeKind, where: Placement) =>
      create((flow, files) => {
        const node = newNode(flow, kind, (name) => scriptCreator(files, catalog, flowId)("action", name));
        join(flow, node, where);
        return [node.id];
      }),
    paste: (clip: Clip, at?: Position) => create((flow, files) => paste(files, flow, clip, at)),
    connect: (from: Outlet, to: string | undefined) => edit((flow) => connect(flow, from, to)),
    remove(nodes: string[]) {
      edit((flow) => removeNodes(flow, nodes));
      open([]);
    },
    move: (positions: Positions, undoGroup?: string) => edit((flow) => place(flow, positions), undoGroup),
    tidy: (nodes: string[] = []) => edit((flow) => tidy(flow, nodes)),
  };
}

export type FlowEdits = ReturnType<typeof flowEdits>;

export function useFlowEdits(flowId: string) {
  const bot = useBot();
  return useMemo(() => flowEdits(bot, flowId), [bot, flowId]);
}
