/** The bots opened in this tab. They outlive the pages that show them, so that navigating loses no edit. */
import { queryOptions } from "@tanstack/react-query";
import { queryClient } from "../api/client";
import { catalogQuery, sessionQuery } from "../api/queries";
import type { Catalog } from "../api/types";
import { createChatStore, type ChatStore } from "../chat/store";
import type { DraftStore } from "../draft/store";
import { journalOf } from "../saving/journal";
import { openDraft } from "../saving/openDraft";
import { may } from "../team/roles";

export interface OpenBot {
  id: string;
  catalog: Catalog;
  draft: DraftStore;
  chat: ChatStore;
}

const openBots = new Map<string, { bot: OpenBot; close: () => void }>();
const author = () => queryClient.getQueryData(sessionQuery.queryKey)?.username ?? "";

async function open(id: string): Promise<OpenBot> {
  // A bot that was made a moment ago has brought a role with it.
  if (!may("viewer", id)) await queryClient.query(sessionQuery);
  const known = openBots.get(id)?.bot;
  if (known) {
    await known.draft.refresh();
    return known;
  }
  const [{ draft, close }, catalog] = await Promise.all([openDraft(author(), id), queryClient.query(catalogQuery)]);
  const bot = { id, catalog, draft, chat: createChatStore(id, draft.save) };
  openBots.set(id, { bot, close });
  return bot;
}

/** Fetching it again brings in what others have saved since. */
export const openBotQuery = (id: string) =>
  queryOptions({ queryKey: ["open bot", id], queryFn: () => open(id), gcTime: Infinity, structuralSharing: false });

/** For a bot that has been deleted. */
export function closeBot(id: string) {
  openBots.get(id)?.bot.chat.forget();
  openBots.get(id)?.close();
  openBots.delete(id);
  journalOf(author(), id).clear();
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[1] === id });
}
