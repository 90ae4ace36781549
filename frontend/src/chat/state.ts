/** What the dev chat knows, and the part of it that survives a reload. */
import { shallow } from "zustand/shallow";
import type { StoreApi } from "zustand/vanilla";
import type { Problem, Schemas } from "../api/types";
import type { Running } from "./conversation";
import type { Rerun } from "./rerun";
import type { Request } from "./socket";
import { randomId } from "../ui/randomId";

export interface Pending {
  id: string;
  request: Request;
  /** The server may have it, so it is sent again under the same id and is never taken back. */
  sent?: boolean;
}

export interface Refusal {
  detail: string;
  problems?: Problem[];
}

interface Kept {
  conversation: string;
  /** The conversation that a restart, a rewind or a rerun has left. */
  earlier: string | null;
  /** Requests without a stored turn, oldest first. */
  queue: Pending[];
  rerun: Rerun | null;
  /** What is in the message box. */
  typed: string;
}

export type ChatState = Kept &
  Schemas["DevConversation"] & {
    connection: "connecting" | "open" | "lost";
    running: Running | null;
    refusal: Refusal | null;
    /** The event whose cause is shown. */
    inspected: { turn: number; event: number } | null;
    /** Whether the pane is open. */
    shown: boolean;
  };

export type ChatStateStore = StoreApi<ChatState>;

export const BLANK = {
  turns: [],
  slots: {},
  place: null,
  asked: null,
  handed_over: false,
  reminds: false,
  queue: [],
  rerun: null,
  running: null,
  refusal: null,
  inspected: null,
} satisfies Partial<ChatState>;

const SHOWN_KEY = "dev-chat-open";
const keyOf = (bot: string) => `dev-chat-state/${bot}`;

export const firstState = (bot: string): ChatState => ({
  ...BLANK,
  conversation: randomId(),
  earlier: null,
  typed: "",
  ...(JSON.parse(sessionStorage.getItem(keyOf(bot)) ?? "{}") as Partial<Kept>),
  connection: "connecting",
  shown: localStorage.getItem(SHOWN_KEY) !== "false",
});

/** Keeps the state in the tab's storage. Returns the function that forgets it. */
export function keep(bot: string, store: ChatStateStore) {
  let written: Kept | undefined;
  const unsubscribe = store.subscribe(({ conversation, earlier, queue, rerun, typed, shown }, before) => {
    const kept = { conversation, earlier, queue, rerun, typed };
    try {
      if (shown !== before.shown) localStorage.setItem(SHOWN_KEY, String(shown));
      if (!shallow(kept, written)) sessionStorage.setItem(keyOf(bot), JSON.stringify(kept));
    } catch {
      // A full storage must not stop the chat.
    }
    written = kept;
  });
  return () => {
    unsubscribe();
    sessionStorage.removeItem(keyOf(bot));
  };
}
