import { t } from "i18next";
import { createStore } from "zustand/vanilla";
import { api, unwrap } from "../api/client";
import { serial } from "../draft/serial";
import { afterFrame, EMPTY, lostMessage, stored, type Conversation } from "./conversation";
import { openSocket, type ChatSocket, type ClientFrame } from "./socket";

export interface ChatState extends Conversation {
  connection: "connecting" | "open" | "lost";
  /** Whether a turn is running. */
  busy: boolean;
  /** What is in the message box. */
  typed: string;
}

export type ChatStore = ReturnType<typeof createChatStore>;

// crypto.randomUUID exists only on HTTPS and localhost.
const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The dev chat of one bot. It runs the saved draft, so each turn begins with `saveDraft`. */
export function createChatStore(bot: string, saveDraft: () => Promise<boolean>) {
  const store = createStore<ChatState>(() => ({ ...EMPTY, connection: "connecting", busy: false, typed: "" }));
  const { getState, setState } = store;
  const storageKey = `dev-chat/${bot}`;
  const inTurn = serial();
  let socket: ChatSocket | undefined;
  let endTurn: (() => void) | undefined;

  /** Resolves when the turn is over, to whether the server took the frame up. */
  async function exchange(frame: ClientFrame): Promise<boolean> {
    if (getState().connection !== "open") return false;
    const before = getState().events.length;
    setState({ busy: true, refusal: null });
    await new Promise<void>((resolve) => {
      endTurn = resolve;
      socket?.send(frame);
    });
    setState({ busy: false });
    return getState().events.length !== before;
  }

  const giveBack = (text: string) => setState(({ typed }) => ({ typed: typed ? `${text}\n${typed}` : text }));

  function catchUp(kept: Conversation) {
    const lost = lostMessage(getState(), kept);
    setState({ ...kept, connection: "open", refusal: lost ? { detail: t("chat.cutOff") } : null });
    if (lost) giveBack(lost);
  }

  function dial() {
    const conversation = sessionStorage.getItem(storageKey) ?? randomId();
    sessionStorage.setItem(storageKey, conversation);
    socket = openSocket(`/ws/bots/${encodeURIComponent(bot)}/dev-chats/${conversation}`, {
      async onOpen(isCurrent) {
        const params = { path: { bot, conversation } };
        const log = await unwrap(api.GET("/api/editor/bots/{bot}/dev-chats/{conversation}", { params }));
        if (!isCurrent()) return;
        catchUp(stored(log));
        if (!log.turns.length) void inTurn(() => exchange({ type: "open" }));
      },
      onFrame(frame) {
        setState((state) => afterFrame(state, frame));
        if (frame.type === "done" || frame.type === "refused") endTurn?.();
      },
      onDrop() {
        setState({ connection: "lost", partial: null });
        endTurn?.();
      },
    });
  }

  function hangUp() {
    socket?.close();
    socket = undefined;
    setState({ connection: "connecting" });
  }

  function connect() {
    dial();
    return hangUp;
  }

  const send = (text: string) =>
    inTurn(async () => {
      if (await saveDraft()) return exchange({ type: "message", text, id: randomId() });
      setState({ refusal: { detail: t("chat.notSaved") } });
      return false;
    });

  async function sendTyped() {
    const text = getState().typed.trim();
    if (!text || getState().connection !== "open") return;
    setState({ typed: "" });
    if (!(await send(text))) giveBack(text);
  }

  const forget = () => sessionStorage.removeItem(storageKey);

  async function restart() {
    if (!(await saveDraft()) || !socket) return;
    hangUp();
    forget();
    setState(EMPTY);
    dial();
  }

  const startAt = (place: Conversation["place"]) => setState({ place });
  const type = (typed: string) => setState({ typed });

  return { ...store, connect, send, sendTyped, restart, startAt, forget, type };
}
