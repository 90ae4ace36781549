import type { Files } from "./files";
import { nodesOf } from "./graph";
import { scriptsRunBy } from "./nodes";
import { assign, own } from "./objects";

/** The settings that give a flow a special job. */
export const FLOW_ROLES = ["start_flow", "fallback_flow", "error_flow"] as const;

export const rolesOf = (settings: Files["settings"], flow: string) =>
  FLOW_ROLES.filter((role) => settings[role] === flow);

export function addFlow(files: Files, id: string, text: string) {
  files.flows[id] = { trigger: {}, nodes: [{ id: "reply", type: "response", text }] };
}

function release(files: Files, id: string, successor?: string) {
  assign(files.flows, { [id]: undefined });
  for (const role of rolesOf(files.settings, id)) assign(files.settings, { [role]: successor });
}

export const removeFlow = (files: Files, id: string) => release(files, id);

/** The settings follow the new id, and so do the buttons that start the flow. */
export function renameFlow(files: Files, from: string, to: string) {
  assign(files.flows, { [to]: own(files.flows, from) });
  release(files, from, to);
  const nodes = Object.values(files.flows).flatMap(nodesOf);
  for (const button of nodes.flatMap((node) => (node.type === "response" ? (node.buttons ?? []) : []))) {
    if (button.payload?.split("{")[0]?.trim() === `/${from}`) button.payload = button.payload.replace(from, to);
  }
}

export function usersOfScript(flows: Files["flows"], script: string): { flow: string; node: string }[] {
  return Object.entries(flows).flatMap(([flow, content]) =>
    nodesOf(content)
      .filter((node) => scriptsRunBy(node).includes(script))
      .map((node) => ({ flow, node: node.id })),
  );
}
