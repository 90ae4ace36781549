import { queryOptions } from "@tanstack/react-query";
import { api, NotFound, unwrap } from "../api/client";
import type { Schemas } from "../api/types";

export const inboxQuery = queryOptions({
  queryKey: ["inbox"],
  queryFn: () => unwrap(api.GET("/api/editor/inbox")),
});

export interface Opened {
  bot: string;
  id: number;
}

const pathOf = ({ bot, id }: Opened) => ({ bot, conversation: id });

/** Each fetch waits at the server for the turns after those that it has. */
export const followedQuery = (opened: Opened) =>
  queryOptions({
    queryKey: ["followed", opened.id],
    async queryFn({ client, queryKey, signal }): Promise<Schemas["InboxNews"]> {
      const known = client.getQueryData<Schemas["InboxNews"]>(queryKey);
      const params = { path: pathOf(opened), query: { after: known?.turns.at(-1)?.number } };
      const news = await unwrap(api.GET("/api/editor/bots/{bot}/inbox/{conversation}", { params, signal }));
      return { turns: [...(known?.turns ?? []), ...news.turns], standing: news.standing ?? known?.standing ?? null };
    },
    refetchInterval: ({ state }) => (state.error instanceof NotFound ? false : state.error ? 3000 : 50),
    refetchIntervalInBackground: true,
    gcTime: 0,
  });

export const act = (opened: Opened, body: Schemas["Deed"]) =>
  unwrap(api.POST("/api/editor/bots/{bot}/inbox/{conversation}", { params: { path: pathOf(opened) }, body }));
