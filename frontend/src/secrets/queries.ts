import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { api, forBot, queryClient, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";

export type Value = Schemas["ShownValue"];
export type Kind = Value["kind"];

export const valuesQuery = (bot: string) =>
  queryOptions({
    queryKey: ["server-values", bot],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/server-values", forBot(bot))),
  });

/** Those that the draft uses and this server cannot give it. */
export function useLackingValues() {
  const values = useQuery(valuesQuery(useBot().id)).data ?? [];
  return values.filter((value) => value.state !== "set" && value.uses.length);
}

/** Every change answers with all values. */
export function useChange(change: () => Promise<Value[]>, onDone: () => void) {
  const query = valuesQuery(useBot().id);
  return useMutation({
    mutationFn: change,
    gcTime: 0, // it holds the secret that was typed
    async onSuccess(values) {
      await queryClient.cancelQueries(query); // an answer that is under way may be older
      queryClient.setQueryData(query.queryKey, values);
      onDone();
    },
  });
}
