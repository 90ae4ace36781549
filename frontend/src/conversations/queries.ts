import { infiniteQueryOptions, keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, forBot, queryClient, unwrap } from "../api/client";
import type { Query } from "./filters";

// Users' words stay in the browser no longer than they are on the screen.
const about = (bot: string, ...what: unknown[]) => ({ queryKey: ["conversations", bot, ...what], gcTime: 0 });

export const refreshConversations = (bot: string) => queryClient.invalidateQueries({ queryKey: about(bot).queryKey });

export const conversationsQuery = (bot: string, query: Query) =>
  infiniteQueryOptions({
    ...about(bot, "list", query),
    placeholderData: keepPreviousData,
    initialPageParam: null as string | null,
    queryFn: ({ pageParam: after, signal }) => {
      const params = { path: { bot }, query: { ...query, after } };
      return unwrap(api.GET("/api/editor/bots/{bot}/conversations", { params, signal }));
    },
    getNextPageParam: (page) => page.next,
  });

export const countQuery = (bot: string, query: Query) =>
  queryOptions({
    ...about(bot, "count", query),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/conversation-count", { params: { path: { bot }, query } })),
  });

export const transcriptQuery = (bot: string, conversation: number) =>
  infiniteQueryOptions({
    ...about(bot, "transcript", conversation),
    initialPageParam: 0,
    queryFn: ({ pageParam: after }) => {
      const params = { path: { bot, conversation }, query: { after } };
      return unwrap(api.GET("/api/editor/bots/{bot}/conversations/{conversation}", { params }));
    },
    getNextPageParam: ({ turns, summary }) => {
      const last = turns.at(-1)?.number;
      return last && last < summary.turns ? last : undefined;
    },
  });

export const formsQuery = (bot: string) =>
  queryOptions({
    ...about(bot, "forms"),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/submitted-forms", forBot(bot))),
  });

export interface FormQuery {
  flow: string;
  node: string;
  since?: string;
  until?: string;
}

export const submissionsQuery = (bot: string, query: FormQuery) =>
  infiniteQueryOptions({
    ...about(bot, "submissions", query),
    placeholderData: keepPreviousData,
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before }) =>
      unwrap(api.GET("/api/editor/bots/{bot}/submissions", { params: { path: { bot }, query: { ...query, before } } })),
    getNextPageParam: ({ rows, more }) => (more ? rows.at(-1)?.id : undefined),
  });

export const retentionQuery = (bot: string) =>
  queryOptions({
    ...about(bot, "retention"),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/retention", forBot(bot))),
  });

export const expiringQuery = (bot: string, days: number) =>
  queryOptions({
    ...about(bot, "expiring", days),
    queryFn: () =>
      unwrap(api.GET("/api/editor/bots/{bot}/retention/preview", { params: { path: { bot }, query: { days } } })),
  });
