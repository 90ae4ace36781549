/** Filters live in the URL, so that a list can be linked to: `?q=&from=&to=&channel=&deployment=&user=&flag=&flag=`. */
import { navigate, useSearch } from "wouter/use-browser-location";
import type { Schemas } from "../api/types";

export type Flag = Schemas["ConversationSummary"]["flags"][number] | "wrote";
export const FLAGS: Flag[] = ["wrote", "completed_form", "open_form", "unclaimed", "failed", "handed_over"];
export const CHANNELS = ["widget", "api", "openai"] as const;

/** `from` and `to` are days in the reader's time zone, and both count. */
type Key = "q" | "from" | "to" | "channel" | "deployment" | "user" | "flow" | "node";
export type Changes = Partial<Record<Key, string | null> & { flag: string[] }>;

export const useFilters = () => new URLSearchParams(useSearch());

export function changeFilters(changes: Changes) {
  const params = new URLSearchParams(location.search);
  for (const [key, value] of Object.entries(changes)) {
    params.delete(key);
    for (const one of [value].flat()) if (one) params.append(key, one);
  }
  navigate(withQuery(location.pathname, params), { replace: true });
}

export const withQuery = (path: string, params: URLSearchParams) => (params.size ? `${path}?${params}` : path);

/** Nothing for what is no day, such as one whose year is still being typed. */
export function midnight(day: string | null, daysLater = 0): Date | undefined {
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + daysLater);
  return moment.getFullYear() >= 2000 && moment.getFullYear() < 9000 ? moment : undefined;
}

export const periodOf = (params: URLSearchParams) => ({
  since: midnight(params.get("from"))?.toISOString(),
  until: midnight(params.get("to"), 1)?.toISOString(),
});

export const flagsOf = (params: URLSearchParams) => FLAGS.filter((flag) => params.getAll("flag").includes(flag));

export const queryOf = (params: URLSearchParams) => ({
  ...periodOf(params),
  q: params.get("q") ?? undefined,
  channel: CHANNELS.find((channel) => channel === params.get("channel")),
  deployment: Number(params.get("deployment")) || undefined,
  user: params.get("user") ?? undefined,
  flag: flagsOf(params),
});

export type Query = ReturnType<typeof queryOf>;
