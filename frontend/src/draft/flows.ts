import type { Files } from "./files";
import { assign, own } from "./objects";
import { allNodes, follow, followIntent } from "./references";

/** The settings that give a flow a special job. */
export const SPECIAL_FLOWS = ["start_flow", "fallback_flow", "error_flow"] as const;
/** Those whose flow runs in place of something that the bot does by default. */
export const OVERRIDES = [
  "handover_flow",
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

export function renameFlow(files: Files, from: string, to: string) {
  assign(files.flows, { [to]: own(files.flows, from) });
  release(files, from, to);
}

/** The id that a flow has after an edit, an undo or a redo that renamed it. */
export function flowRenamedTo(before: Files["flows"], after: Files["flows"], id: string): string | undefined {
  const added = Object.keys(after).filter((key) => !own(before, key));
  const replaced = !own(after, id) && Object.keys(after).length === Object.keys(before).length;
  return replaced && added.length === 1 ? added[0] : undefined;
}
