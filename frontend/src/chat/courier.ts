/** Takes the queue's requests to the server, one at a time, and sends each again until its turn is stored. */
import { t } from "i18next";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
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

  function deliver() {
    const { queue, connection } = getState();
    if (current || connection !== "open") return;
    if (queue[0]) void send(queue[0]);
    else office.onIdle();
  }

  async function send(pending: Pending) {
    const sending = (current = { ...pending, sent: true });
    const saved = pending.sent || (await office.saveDraft());
    if (current !== sending) return;
    if (saved) {
      setState(({ queue }) => ({ queue: queue.with(0, sending), running: BEGUN }));
      socket?.send({ ...pending.request, id: pending.id });
    } else refuse({ detail: t("chat.notSaved") });
  }

  function settle(count: number, refusal: Refusal | null) {
    const { queue } = getState();
    current = undefined;
    setState({ queue: queue.slice(count), running: null });
    office.onSettled(queue.slice(0, count), refusal);
    deliver();
  }

  /** What is queued behind a refused request was meant to follow it. */
  const refuse = (refusal: Refusal) => settle(getState().queue.length, refusal);

  function onFrame(frame: ServerFrame) {
    const { running, place } = getState();
    if (frame.type === "refused") refuse(frame);
    else if (frame.type === "done") finish(frame);
    else {
      const entered = frame.type === "event" && frame.event.type === "NodeEnteredEvent" ? frame.event.payload : place;
      setState({ running: afterFrame(running ?? BEGUN, frame), place: entered });
    }
  }

  function finish({ turns: added, slots, place, asked, handed_over, reminds }: Schemas["DevConversation"]) {
    const { turns } = getState();
    const follows = added.every(({ number }) => number === (turns.at(-1)?.number ?? 0) + 1);
    if (follows) {
      setState({ turns: [...turns, ...added], slots, place, asked, handed_over, reminds });
      settle(1, null);
    } else redial(); // a copy of this tab has had a turn in between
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
