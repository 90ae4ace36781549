import type { Connection, Edge } from "@xyflow/react";
import { useMemo } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Flow } from "../api/types";
import { paths } from "../app/paths";
import { looseEnd } from "../draft/exits";
import type { Files } from "../draft/files";
import { connect, findNode, makeEntry, nodesOf, removeNode } from "../draft/graph";
import { arrange, freePosition, place, positionsOf, type Positions } from "../draft/layout";
import { newNode, type NodeKind } from "../draft/nodes";
import { own } from "../draft/objects";
import { scriptCreator } from "../draft/scripts";
import { useBot } from "../workspace/context";
import type { OpenBot } from "../workspace/openBots";
import { nodeIdOf } from "./elements";

function flowEdits({ id, draft, catalog }: OpenBot, flowId: string) {
  const open = (node?: string) => navigate(paths.flow(id, flowId, node), { replace: true });

  /** Pins the arranged nodes first, or a changed graph would make them jump. */
  function edit(recipe: (flow: Flow, files: Files) => void, undoGroup?: string) {
    draft.edit((files) => {
      const flow = own(files.flows, flowId);
      if (!flow) return;
      if (nodesOf(flow).some((node) => !node.position)) place(flow, positionsOf(flow));
      recipe(flow, files);
    }, undoGroup);
  }

  /** The new node follows the selected one, if the flow ended there. */
  function add(kind: NodeKind, selected: string | undefined) {
    let added: string | undefined;
    edit((flow, files) => {
      const node = newNode(flow, kind, (name) => scriptCreator(files, catalog, flowId)("action", name));
      node.position = freePosition(flow, positionsOf(flow), node, selected);
      const previous = findNode(flow, selected);
      if (previous) looseEnd(previous)?.leadTo(node.id);
      flow.nodes = [...nodesOf(flow), node];
      added = node.id;
    });
    open(added);
  }

  function link({ source, sourceHandle, target }: Connection) {
    const from = nodeIdOf(source);
    const to = nodeIdOf(target);
    if (to !== undefined)
      edit((flow) => (from === undefined ? makeEntry(flow, to) : connect(flow, from, sourceHandle ?? "next", to)));
  }

  function unlink({ source, sourceHandle }: Edge) {
    const from = nodeIdOf(source);
    if (from !== undefined) edit((flow) => connect(flow, from, sourceHandle ?? "next", undefined));
  }

  function remove(node: string) {
    edit((flow) => removeNode(flow, node));
    open();
  }

  return {
    open,
    add,
    link,
    unlink,
    remove,
    move: (positions: Positions) => edit((flow) => place(flow, positions), `move ${[...positions.keys()].join()}`),
    tidy: () => edit((flow) => place(flow, arrange(nodesOf(flow)))),
  };
}

export function useFlowEdits(flowId: string) {
  const bot = useBot();
  return useMemo(() => flowEdits(bot, flowId), [bot, flowId]);
}
