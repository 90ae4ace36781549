/** Why a name cannot be used, if it cannot. The patterns are the server's. */
import { t } from "i18next";
import { hasName } from "../draft/scripts";
import type { OpenBot } from "./openBots";

export function flowIdFault({ catalog, draft }: OpenBot, id: string): string | undefined {
  if (!new RegExp(catalog.flow_id_pattern).test(id)) return t("flows.badId");
  return hasName(draft.getState().files.flows, id) ? t("common.nameTaken") : undefined;
}

/** A script that is being renamed is not in its own way. */
export function scriptPathFault({ catalog, draft }: OpenBot, path: string, renamed?: string): string | undefined {
  if (!new RegExp(catalog.script_path_pattern).test(path)) return t("scripts.badPath");
  const isOwn = path.toLowerCase() === renamed?.toLowerCase();
  return !isOwn && hasName(draft.getState().files.scripts, path) ? t("common.nameTaken") : undefined;
}

export const asScriptPath = (typed: string) => `${typed.trim().replace(/\.(py?)?$/, "")}.py`;
