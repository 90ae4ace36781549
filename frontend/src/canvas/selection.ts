/** What is selected in the open flow. A single node is in the URL; several, or an edge, are kept here. */
import { useEffect, useEffectEvent, useMemo } from "react";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { useShallow } from "zustand/shallow";
import type { Flow } from "../api/types";
import { paths } from "../app/paths";
import type { Files } from "../draft/files";
import { flowRenamedTo } from "../draft/flows";
import { findNode, nodesOf, renamedTo, targetOf, type Outlet } from "../draft/graph";
import { own } from "../draft/objects";
import { useBot } from "../workspace/context";

export interface Selected {
  nodes: string[];
  edge: Outlet | undefined;
}

const NOTHING: Selected = { nodes: [], edge: undefined };
const useKept = create(() => NOTHING);

export function select(bot: string, flow: string, nodes: string[], edge?: Outlet) {
  useKept.setState({ nodes: nodes.length > 1 ? nodes : [], edge });
  const path = paths.flow(bot, flow, nodes.length === 1 ? nodes[0] : undefined);
  if (path !== location.pathname) navigate(path, { replace: true });
}

export function useSelected(flowId: string, flow: Flow, nodeId: string | undefined): Selected {
  const open = findNode(flow, nodeId)?.id;
  const nodes = useKept(
    useShallow((kept) => {
      if (open !== undefined) return [open];
      const present = new Set(nodesOf(flow).map(({ id }) => id));
      return kept.nodes.filter((id) => present.has(id));
    }),
  );
  const edge = useKept((kept) => (!nodes.length && kept.edge && targetOf(flow, kept.edge) ? kept.edge : undefined));
  useEffect(() => () => useKept.setState(NOTHING), [flowId]);
  useEffect(() => {
    if (open !== undefined) useKept.setState(NOTHING);
  }, [open]);
  return useMemo(() => ({ nodes, edge }), [nodes, edge]);
}

const useRenamed = create(() => ({ count: 0, node: "", key: "" }));

/** Keeps the open flow and node open when they are renamed. Returns a key that stays with the node, and no other has. */
export function useFollowRenames(flowId: string, nodeId: string | undefined): string {
  const { id: bot, draft } = useBot();
  const node = JSON.stringify([flowId, nodeId]);
  const key = useRenamed((renamed) => (renamed.node === node ? renamed.key : `${renamed.count}${node}`));

  const follow = useEffectEvent((before: Files["flows"], after: Files["flows"]) => {
    const flow = flowRenamedTo(before, after, flowId);
    if (flow !== undefined) navigate(paths.flow(bot, flow, nodeId), { replace: true });
    const successor = nodeId && renamedTo(own(before, flowId) ?? {}, own(after, flowId) ?? {}, nodeId);
    if (!successor) return;
    useRenamed.setState(({ count }) => ({ count: count + 1, node: JSON.stringify([flowId, successor]), key }));
    select(bot, flowId, [successor]);
  });
  useEffect(
    () =>
      draft.subscribe(({ files }, before) => {
        if (files.flows !== before.files.flows) follow(before.files.flows, files.flows);
      }),
    [draft],
  );
  return key;
}
