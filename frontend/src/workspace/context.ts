import { createContext, use } from "react";
import { useStore } from "zustand";
import type { ChatState } from "../chat/store";
import type { DraftState } from "../draft/store";
import type { OpenBot } from "./openBots";

export const BotContext = createContext<OpenBot | null>(null);

export function useBot(): OpenBot {
  const bot = use(BotContext);
  if (!bot) throw new Error("useBot needs a workspace around it");
  return bot;
}

export const useDraft = <Slice>(select: (state: DraftState) => Slice) => useStore(useBot().draft, select);
export const useChat = <Slice>(select: (state: ChatState) => Slice) => useStore(useBot().chat, select);
export const useProblems = () => useDraft((state) => state.status.problems);
