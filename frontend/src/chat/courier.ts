/** Takes the queue's requests to the server, one at a time, and sends each again until its turn is stored. */
import { t } from "i18next";
import { api, unwrap } from "../api/client";
import { afterFrame, BEGUN } from "./conversation";
import { openSocket, type ChatSocket, type ServerFrame } from "./socket";
import type { ChatStateStore, Pending, Refusal } from "./state";

interface Office {
  saveDraft: () => Promise<boolean>;
  /** The log is up to date, and nothing is queued. */
  onIdle: () => void;
  /** These have left the queue. With a refusal, none of them has run. */
  onSettled: (requests: Pending[], refusal: Refusal | null) => void;
}

export function createCourier(bot: string, { getState, setState }: ChatStateStore, office: Office) {
  let socket: ChatSocket | undefined;
  /** The request that this socket is seeing to. */
  let current: Pending | undefined;

  async function deliver() {
    const [first] = getState().queue;
    if (current || getState().connection !== "open") return;
    if (!first) return office.onIdle();
    const sending = (current = { ...first, sent: true });
    const saved = first.sent || (await office.saveDraft());
    if (current !== sending) return;
    if (!saved) return refuse({ detail: t("chat.notSaved") });
    setState(({ queue }) => ({ queue: queue.with(0, sending), running: BEGUN }));
    socket?.send({ ...first.request, id: first.id });
  }

  function settle(count: number, refusal: Refusal | null) {
    const { queue } = getState();
    current = undefined;
    setState({ queue: queue.slice(count), running: null });
    office.onSettled(queue.slice(0, count), refusal);
    void deliver();
  }

  /** What is queued behind a refused request was meant to follow it. */
  const refuse = (refusal: Refusal) => settle(getState().queue.length, refusal);

  function onFrame(frame: ServerFrame) {
    if (frame.type === "refused") return refuse(frame);
    const { turns, running, place } = getState();
    if (frame.type !== "done") {
      const entered = frame.type === "event" && frame.event.type === "NodeEnteredEvent" ? frame.event.payload : place;
      return setState({ running: afterFrame(running ?? BEGUN, frame), place: entered });
    }
    // A copy of this tab has had a turn in between.
    if (frame.turns.some(({ number }) => number !== (turns.at(-1)?.number ?? 0) + 1)) return redial();
    setState({ turns: [...turns, ...frame.turns], slots: frame.slots, place: frame.place, asked: frame.asked });
    settle(1, null);
  }

  function dial() {
    const { conversation } = getState();
    socket = openSocket(`/ws/bots/${encodeURIComponent(bot)}/dev-chats/${conversation}`, {
      async onOpen(isCurrent) {
        const params = { path: { bot, conversation } };
        const log = await unwrap(api.GET("/api/editor/bots/{bot}/dev-chats/{conversation}", { params }));
        if (!isCurrent()) return;
        setState({ ...log, connection: "open" });
        settle(log.turns.some(({ id }) => id === getState().queue[0]?.id) ? 1 : 0, null);
      },
      onFrame,
      onDrop() {
        current = undefined;
        setState({ connection: "lost" });
      },
    });
  }

  function hangUp() {
    socket?.close();
    socket = undefined;
    setState({ connection: "connecting" });
  }

  /** Goes over to the state's conversation, unless the workspace has been left. */
  function redial() {
    if (!socket) return;
    hangUp();
    dial();
  }

  function stop() {
    const [first] = getState().queue;
    if (first?.sent) socket?.send({ type: "stop", id: first.id });
  }

  return { dial, hangUp, redial, deliver, stop };
}
