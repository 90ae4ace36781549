import type { Files } from "./files";
import { nodesOf } from "./graph";
import { assign, own } from "./objects";
import { allNodes, follow, followIntent } from "./references";
import { scriptsRunBy } from "./scriptUses";

/** The settings that give a flow a special job. */
export const SPECIAL_FLOWS = ["start_flow", "fallback_flow", "error_flow"] as const;
/** Those whose flow runs in place of something that the bot does by default. */
export const OVERRIDES = [
  "restart_flow",
  "session_start_flow",
  "deactivate_form_flow",
  "extract_slots_flow",
  "listen_flow",
] as const;
const FLOW_ROLES = [...SPECIAL_FLOWS, ...OVERRIDES];

export const rolesOf = (settings: Files["settings"], flow: string) =>
  FLOW_ROLES.filter((role) => settings[role] === flow);

export function addFlow(files: Files, id: string, text: string) {
  files.flows[id] = { trigger: {}, nodes: [{ id: "reply", type: "response", text }] };
}

function release(files: Files, id: string, successor?: string) {
  assign(files.flows, { [id]: undefined });
  for (const role of rolesOf(files.settings, id)) assign(files.settings, { [role]: successor });
  // A node that loses its flow stays, and shows as a problem until it is given another.
  const callers = allNodes(files).filter((node) => node.type === "call" || node.type === "jump");
  follow(callers, "flow", id, successor ?? "");
  followIntent(files, id, successor);
}

export const removeFlow = (files: Files, id: string) => release(files, id);

/** All that names the flow follows the new id, and so do the buttons that start it. */
export function renameFlow(files: Files, from: string, to: string) {
  assign(files.flows, { [to]: own(files.flows, from) });
  release(files, from, to);
  for (const button of allNodes(files).flatMap((node) => (node.type === "response" ? (node.buttons ?? []) : []))) {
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
