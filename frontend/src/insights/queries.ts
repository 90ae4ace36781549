import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";

export type Overview = Schemas["Overview"];
export type Figures = Schemas["Figures"];
export type Shelf = "commonest" | "latest" | "dismissed";

export interface Scope {
  days: number;
  until?: string;
  deployment?: number;
}

const ROOT = "/api/editor/bots/{bot}/insights";

export const keyOf = (bot: string, ...what: unknown[]) => ["insights", bot, ...what];

// What is shown stays while another period loads, so that the page does not jump.
const about = <Data>(queryKey: unknown[], queryFn: () => Promise<Data>) =>
  queryOptions({ queryKey, queryFn, placeholderData: keepPreviousData });

const within = <Query>(bot: string, query: Query) => ({ params: { path: { bot }, query } });

export const overviewQuery = (bot: string, scope: Scope) =>
  about(keyOf(bot, "overview", scope), () => unwrap(api.GET(ROOT, within(bot, scope))));

export const funnelsQuery = (bot: string, scope: Scope) =>
  about(keyOf(bot, "funnels", scope), () => unwrap(api.GET(`${ROOT}/funnels`, within(bot, scope))));

export const rejectionsQuery = (bot: string, scope: Scope) =>
  about(keyOf(bot, "rejections", scope), () => unwrap(api.GET(`${ROOT}/rejections`, within(bot, scope))));

export const failuresQuery = (bot: string, scope: Scope) =>
  about(keyOf(bot, "failures", scope), () => unwrap(api.GET(`${ROOT}/failures`, within(bot, scope))));

export const unclaimedQuery = (bot: string, scope: Scope, shelf: Shelf) =>
  about(keyOf(bot, "unclaimed", scope, shelf), async () => ({
    shelf,
    ...(await unwrap(api.GET(`${ROOT}/unclaimed`, within(bot, { ...scope, shelf })))),
  }));

export function setDismissed(bot: string, message: number, dismissed: boolean) {
  const [path, options] = [`${ROOT}/unclaimed/{message}/dismissal`, { params: { path: { bot, message } } }] as const;
  return unwrap(dismissed ? api.PUT(path, options) : api.DELETE(path, options));
}

export const askAdvice = (bot: string, body: Schemas["Teaching"]) =>
  unwrap(api.POST(`${ROOT}/advice`, { params: { path: { bot } }, body }));
