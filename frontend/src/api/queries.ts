import { queryOptions } from "@tanstack/react-query";
import { api, SESSION_KEY, unwrap } from "./client";

export const sessionQuery = queryOptions({
  queryKey: SESSION_KEY,
  queryFn: () => unwrap(api.GET("/api/editor/session")),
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

/** What a connection's server lists. */
export const modelNamesQuery = (name: string) =>
  queryOptions({
    queryKey: ["model-names", name],
    queryFn: () => unwrap(api.GET("/api/editor/model/connections/{name}/models", { params: { path: { name } } })),
    staleTime: 60_000,
  });
