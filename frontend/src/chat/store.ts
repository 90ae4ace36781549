import { t } from "i18next";
import { createStore } from "zustand/vanilla";
import { api, unwrap } from "../api/client";
import { buttonTitle, isMasked, requestOf, type Turn } from "./conversation";
import { createCourier } from "./courier";
import { requestAgain, rerunOf, type Rerun } from "./rerun";
import type { Request } from "./socket";
import { randomId } from "../ui/randomId";
import { BLANK, firstState, keep, type ChatState, type Pending, type Refusal } from "./state";

export type { ChatState };
export type ChatStore = ReturnType<typeof createChatStore>;

/** The dev chat of one bot. It runs the saved draft, so each turn begins with `saveDraft`. */
export function createChatStore(bot: string, saveDraft: () => Promise<boolean>) {
  const store = createStore<ChatState>(() => firstState(bot));
  const { getState, setState } = store;
  const courier = createCourier(bot, store, { saveDraft, onIdle, onSettled });
  /** By id, for this page's life alone: the log masks what is sensitive in them. */
  const sentHere = new Map<string | null, Request>();
  const awaited = new Map<string, (refusal: Refusal | null) => void>();
  let opened: string | undefined;

  const changeRerun = (changes: Partial<Rerun>) =>
    setState(({ rerun }) => ({ rerun: rerun && { ...rerun, ...changes } }));
  const unmasked = (id: string | null, logged: Request) => (isMasked(logged) && sentHere.get(id)) || logged;

  /** `before` is the earlier reply to the step of a rerun that this request stands for. */
  function enqueue(request: Request, before?: string): string {
    const id = randomId();
    sentHere.set(id, request);
    if (before !== undefined)
      changeRerun({ before: { ...getState().rerun?.before, [id]: before }, waitsFor: undefined });
    setState(({ queue }) => ({ queue: [...queue, { id, request }], refusal: null }));
    courier.deliver();
    return id;
  }

  /** A request of the author's own. A rerun that waits for a masked value takes it as that step. */
  function ask(request: Request): string {
    const { rerun } = getState();
    const step = rerun?.waitsFor === "secret" ? rerun.steps[0] : undefined;
    return enqueue(request, step?.request.type === request.type ? step.reply : undefined);
  }

  function onIdle() {
    const { rerun, turns, conversation } = getState();
    const isNew = opened !== conversation && !turns.length;
    opened = conversation;
    const step = rerun?.steps[0];
    if (step && !rerun.waitsFor) {
      const request = unmasked(step.id, requestAgain(step, turns.at(-1)));
      if (isMasked(request)) changeRerun({ waitsFor: "secret" });
      else enqueue(request, step.reply);
    } else if (isNew && !step) enqueue({ type: "open" });
  }

  function onSettled(settled: Pending[], refusal: Refusal | null) {
    const { rerun } = getState();
    const own = settled.filter(({ id }) => rerun?.before[id] === undefined);
    if (rerun && own.length < settled.length) {
      changeRerun(refusal ? { waitsFor: "author" } : { steps: rerun.steps.slice(1) });
    }
    if (refusal) giveBack(own.map(({ request }) => request));
    if (refusal && (refusal.problems?.length || !settled.every(({ id }) => awaited.has(id)))) setState({ refusal });
    for (const { id } of settled) {
      awaited.get(id)?.(refusal);
      awaited.delete(id);
    }
  }

  function giveBack(requests: Request[]) {
    const texts = requests.flatMap((request) => (request.type === "message" ? [request.text] : []));
    setState(({ typed }) => ({ typed: [...texts, typed].filter(Boolean).join("\n") }));
  }

  function goTo(conversation: string, changes: Partial<ChatState> = {}) {
    const { conversation: left, earlier, turns, queue, rerun } = getState();
    courier.stop();
    const hasContent = turns.some((turn) => requestOf(turn).type !== "open");
    const back = hasContent ? left : earlier;
    setState({ ...BLANK, conversation, earlier: back === conversation ? null : back, ...changes });
    giveBack(queue.flatMap(({ id, request, sent }) => (sent || rerun?.before[id] !== undefined ? [] : [request])));
    opened = undefined;
    courier.redial();
  }

  /** Goes on in a copy of the conversation as it was before this turn. */
  async function goBefore(turn: Turn, changes: () => Partial<ChatState>) {
    const { conversation } = getState();
    const request = { params: { path: { bot, conversation } }, body: { turns: turn.number - 1 } };
    try {
      const copy = await unwrap(api.POST("/api/editor/bots/{bot}/dev-chats/{conversation}/rewind", request));
      if (conversation === getState().conversation) goTo(copy.conversation, changes());
    } catch (error) {
      setState({ refusal: { detail: (error as Error).message } });
    }
  }

  function rewind(turn: Turn) {
    const previous = getState().turns.find(({ number }) => number === turn.number - 1);
    const request = unmasked(turn.id, requestOf(turn));
    return goBefore(turn, () => {
      if (request.type !== "message") return {};
      if (isMasked(request)) return { refusal: { detail: t("chat.maskedMessage") } };
      // The bot takes the title of one of its latest buttons for that button.
      const text = buttonTitle(previous, request.text) ?? request.text;
      return { typed: [text, getState().typed].filter(Boolean).join("\n") };
    });
  }

  async function rerun() {
    const { turns, rerun: unfinished } = getState();
    const again = rerunOf(turns);
    if (turns[0])
      await goBefore(turns[0], () => ({ rerun: { ...again, steps: [...again.steps, ...(unfinished?.steps ?? [])] } }));
  }

  return {
    ...store,
    forget: keep(bot, store),
    connect() {
      courier.dial();
      return courier.hangUp;
    },
    show: (shown: boolean) => setState({ shown, inspected: null }),
    inspect: (inspected: ChatState["inspected"]) => setState({ inspected }),
    type: (typed: string) => setState({ typed }),
    send: (text: string) => void ask({ type: "message", text }),
    sendTyped: () => {
      const text = getState().typed.trim();
      if (!text) return;
      ask({ type: "message", text });
      setState({ typed: "" });
    },
    /** Null clears the slot. Resolves to why it could not be done, if so. */
    setSlot: (name: string, text: string | null) =>
      new Promise<Refusal | null>((resolve) => awaited.set(ask({ type: "set_slot", name, text }), resolve)),
    startAt: (flow: string, node: string) => {
      setState({ shown: true });
      ask({ type: "start_at", flow, node });
    },
    endHandover: (did: "handed_back" | "timed_out") => void ask({ type: "handover", did }),
    remind: () => void ask({ type: "reminder" }),
    stop: () => {
      changeRerun({ waitsFor: "author" });
      courier.stop();
    },
    restart: () => goTo(randomId()),
    goBack: () => goTo(getState().earlier ?? getState().conversation),
    rewind,
    rerun,
    continueRerun: () => {
      changeRerun({ waitsFor: undefined });
      courier.deliver();
    },
    endRerun: () => setState({ rerun: null }),
  };
}
