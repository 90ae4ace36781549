import { api, forBot, unwrap } from "../api/client";
import type { Schemas } from "../api/types";

/** A request that hangs would hold up every later save. */
const PATIENCE_MS = 30_000;

export function draftServer(bot: string) {
  const options = () => ({ ...forBot(bot), signal: AbortSignal.timeout(PATIENCE_MS) });
  const save = (body: Schemas["Edits"], keepalive = false) =>
    unwrap(api.PATCH("/api/editor/bots/{bot}/draft", { ...options(), body, keepalive }));
  return {
    load: () => unwrap(api.GET("/api/editor/bots/{bot}/draft", options())),
    save,
    /** Outlives the page, if it is small enough for the browser. Otherwise the journal has it. */
    saveOnLeaving: (body: Schemas["Edits"]) => void save(body, true).catch(() => undefined),
  };
}
