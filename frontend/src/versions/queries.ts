import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, forBot, queryClient, unwrap } from "../api/client";
import { openBotQuery } from "../workspace/openBots";

// Nothing is kept once it is off the screen: the draft may have changed by the time it is shown again.
const about = (bot: string, ...what: unknown[]) => ({ queryKey: ["versions", bot, ...what], gcTime: 0 });

/** After anything that changes the draft or the deployments from the server's side. */
export const refreshVersions = (bot: string) =>
  Promise.all([
    queryClient.invalidateQueries(openBotQuery(bot)),
    queryClient.invalidateQueries({ queryKey: about(bot).queryKey }),
  ]);

export const deploymentsQuery = (bot: string) =>
  queryOptions({
    ...about(bot, "deployments"),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/deployments", forBot(bot))),
  });

export const undeployedQuery = (bot: string) =>
  queryOptions({
    ...about(bot, "undeployed"),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/undeployed", forBot(bot))),
  });

/** Without `since`, against the draft. */
export const deploymentChangesQuery = (bot: string, number: number, since: number | undefined) =>
  queryOptions({
    ...about(bot, "changes", number, since),
    queryFn: () =>
      unwrap(
        api.GET("/api/editor/bots/{bot}/deployments/{number}/changes", {
          params: { path: { bot, number }, query: { since } },
        }),
      ),
  });

export const filesQuery = (bot: string) =>
  queryOptions({
    ...about(bot, "files"),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/history", forBot(bot))),
  });

export const versionsQuery = (bot: string, path: string) =>
  infiniteQueryOptions({
    ...about(bot, "of", path),
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before }) =>
      unwrap(
        api.GET("/api/editor/bots/{bot}/history/versions", { params: { path: { bot }, query: { path, before } } }),
      ),
    getNextPageParam: (page) => (page.has_more ? page.versions.at(-1)?.number : undefined),
  });

export const versionQuery = (bot: string, path: string, number: number) =>
  queryOptions({
    ...about(bot, "version", path, number),
    queryFn: () =>
      unwrap(api.GET("/api/editor/bots/{bot}/history/version", { params: { path: { bot }, query: { path, number } } })),
  });
