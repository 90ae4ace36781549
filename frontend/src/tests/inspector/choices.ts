/** The names that a test's inputs offer. */
import type { FlowNode } from "../../api/types";
import type { Files } from "../../draft/files";
import { nodesOf } from "../../draft/graph";
import { actionNames, allForms, allNodes, fieldNames } from "../../draft/references";
import { placeKey } from "../runs";

export const placedNodes = (files: Files): { place: string; node: FlowNode }[] =>
  Object.entries(files.flows).flatMap(([id, flow]) =>
    nodesOf(flow).map((node) => ({ place: placeKey(id, node.id), node })),
  );

export const allPlaces = (files: Files) => [...new Set(placedNodes(files).map(({ place }) => place))];

export const standInPlaces = (files: Files) => [
  ...new Set(
    placedNodes(files).flatMap(({ place, node }) => (node.type === "action" || node.type === "http" ? place : [])),
  ),
  ...actionNames(files),
];

export function slotNames(files: Files) {
  const declared = (files.settings.slots ?? []).map(({ name }) => name);
  const saved = allNodes(files).flatMap((node) =>
    node.type === "http" ? (node.save ?? []).map(({ slot }) => slot) : [],
  );
  return [...new Set([...declared, ...fieldNames(allForms(files)), ...saved])].filter(Boolean);
}
