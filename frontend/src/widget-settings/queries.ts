import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, forBot, queryClient, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";

export type Widget = Schemas["ShownWidget"];
export type Settings = Widget["settings"];

export interface Editing {
  settings: Settings;
  set: (changes: Partial<Settings>) => void;
}

export const widgetQuery = (bot: string) =>
  queryOptions({
    queryKey: ["widget", bot],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/widget", forBot(bot))),
  });

interface Change {
  settings?: Settings;
  published?: boolean;
}

export function useChange(onSaved: (settings: Settings) => void) {
  const { id } = useBot();
  async function show(answer: Promise<Widget>) {
    const widget = await answer;
    await queryClient.cancelQueries(widgetQuery(id)); // an answer that is under way may be older
    queryClient.setQueryData(widgetQuery(id).queryKey, widget);
  }
  return useMutation({
    async mutationFn({ settings, published }: Change) {
      if (settings) {
        await show(unwrap(api.PUT("/api/editor/bots/{bot}/widget", { ...forBot(id), body: settings })));
        onSaved(settings);
      }
      if (published === undefined) return;
      await show(unwrap(api.PUT("/api/editor/bots/{bot}/widget/publication", { ...forBot(id), body: { published } })));
    },
  });
}
