/** Sends a trial to the route for its kind of script. */
import { api, forBot, unwrap } from "../api/client";
import type { Problem, Schemas } from "../api/types";
import type { ScriptKind } from "../draft/scripts";
import type { Row } from "./samples";

export const STYLES = {
  field_validator: "rows",
  form_validator: "rows",
  default: "reply",
  stream: "reply",
  advanced_stream: "reply",
  agent: "reply",
  action: "once",
  extractor: "once",
  choices: "once",
  required_fields: "once",
} as const satisfies Record<ScriptKind, string>;

export interface Attempt {
  trial: Schemas["Trial"];
  rows: Row[];
  sample: string;
}

export interface Results {
  rows?: Schemas["RowResults"];
  reply?: Schemas["ReplyResult"];
  once?: Schemas["OnceResult"];
  /** Those that keep the script from running. */
  problems?: Problem[];
}

async function send(bot: string, { trial, rows, sample }: Attempt) {
  const path = "/api/editor/bots/{bot}/trials";
  switch (STYLES[trial.role.kind]) {
    case "rows":
      return api.POST(`${path}/rows`, { ...forBot(bot), body: { ...trial, rows } });
    case "reply":
      return api.POST(`${path}/reply`, { ...forBot(bot), body: { ...trial, sample } });
    case "once":
      return api.POST(`${path}/once`, { ...forBot(bot), body: trial });
  }
}

export async function runTrial(bot: string, attempt: Attempt): Promise<Results> {
  const answer = await send(bot, attempt);
  if (answer.error?.problems?.length) return { problems: answer.error.problems };
  return { [STYLES[attempt.trial.role.kind]]: await unwrap<unknown>(answer) };
}

export const askedModel = ({ rows, reply, once }: Results) =>
  [...(rows?.rows ?? []), reply, once].some((result) => result?.report.asked_model);
