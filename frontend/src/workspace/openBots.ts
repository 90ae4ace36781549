/** The bots opened in this tab. They outlive the pages that show them, so that navigating loses no edit. */
import { queryOptions } from "@tanstack/react-query";
import { api, forBot, queryClient, unwrap } from "../api/client";
import { catalogQuery } from "../api/queries";
import type { Catalog } from "../api/types";
import { createChatStore, type ChatStore } from "../chat/store";
import { createDraftStore, isDirty, type DraftServer, type DraftStore } from "../draft/store";

export interface OpenBot {
  id: string;
  catalog: Catalog;
  draft: DraftStore;
  chat: ChatStore;
}

const openBots = new Map<string, OpenBot>();

window.addEventListener("beforeunload", (event) => {
  if ([...openBots.values()].some((bot) => isDirty(bot.draft.getState()))) event.preventDefault();
});

function draftServer(bot: string): DraftServer {
  return {
    load: () => unwrap(api.GET("/api/editor/bots/{bot}/draft", forBot(bot))),
    async save(body) {
      const answer = await api.PATCH("/api/editor/bots/{bot}/draft", { ...forBot(bot), body });
      return answer.response.status === 409 && answer.error && "stale" in answer.error ? answer.error : unwrap(answer);
    },
  };
}

async function open(id: string): Promise<OpenBot> {
  const known = openBots.get(id);
  if (known) {
    await known.draft.refresh();
    return known;
  }
  const server = draftServer(id);
  const [loaded, catalog] = await Promise.all([server.load(), queryClient.query(catalogQuery)]);
  const draft = createDraftStore(loaded, server);
  const bot = { id, catalog, draft, chat: createChatStore(id, draft.save) };
  openBots.set(id, bot);
  return bot;
}

/** Fetching it again brings in what others have saved since. */
export const openBotQuery = (id: string) =>
  queryOptions({ queryKey: ["open bot", id], queryFn: () => open(id), gcTime: Infinity, structuralSharing: false });

export function closeBot(id: string) {
  openBots.get(id)?.chat.forget();
  openBots.delete(id);
  queryClient.removeQueries(openBotQuery(id));
}
