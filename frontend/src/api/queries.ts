import { queryOptions } from "@tanstack/react-query";
import { api, forBot, SESSION_KEY, unwrap } from "./client";

// The server has two schemas named Session, and its OpenAPI description keeps only the bot's.
interface Login {
  username: string | null;
  needs_setup: boolean;
}

export const sessionQuery = queryOptions({
  queryKey: SESSION_KEY,
  queryFn: () => unwrap<unknown>(api.GET("/api/editor/session")) as Promise<Login>,
});

export const botsQuery = queryOptions({
  queryKey: ["bots"],
  queryFn: () => unwrap(api.GET("/api/editor/bots")),
});

export const catalogQuery = queryOptions({
  queryKey: ["catalog"],
  queryFn: () => unwrap(api.GET("/api/editor/catalog")),
  staleTime: Infinity,
});

export const modelQuery = queryOptions({
  queryKey: ["model"],
  queryFn: () => unwrap(api.GET("/api/editor/model")),
  staleTime: 10_000,
});

export const deploymentsQuery = (bot: string) =>
  queryOptions({
    queryKey: ["deployments", bot],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/deployments", forBot(bot))),
  });
