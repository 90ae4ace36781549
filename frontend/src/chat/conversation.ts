/** A conversation is its log of events. All that the dev chat shows is a view of it. */
import type { ChatEvent, Problem, Schemas } from "../api/types";
import type { ServerFrame } from "./socket";

export type Content = Pick<Schemas["BotMessage"], "text"> & { data?: unknown };

export interface Conversation {
  events: ChatEvent[];
  slots: Schemas["DevConversation"]["slots"];
  /** The message that is being written: its text so far, or the latest state of its object. */
  partial: Content | null;
  /** The node that runs, or that waits for the user. */
  place: Schemas["Place"] | null;
  refusal: { detail: string; problems?: Problem[] } | null;
}

export const EMPTY: Conversation = { events: [], slots: {}, partial: null, place: null, refusal: null };

export function stored({ turns, slots }: Schemas["DevConversation"]): Conversation {
  const events = turns.flatMap((turn) => turn.events);
  return { ...EMPTY, events, slots };
}

/** The node that was entered last. The listen flow does not count: it runs after the node that waits for the user. */
export const placeOf = ({ events }: Conversation, listenFlow: string | null | undefined) =>
  events.findLast(
    (event): event is Schemas["NodeEnteredEvent"] =>
      event.type === "NodeEnteredEvent" && event.payload.flow !== listenFlow,
  )?.payload;

const userTexts = ({ events }: Conversation) =>
  events.flatMap((event) => (event.type === "UserMessageEvent" ? [event.payload.text] : []));

/** The message that was shown but never stored, as when the server stops in the middle of a turn. */
export const lostMessage = (shown: Conversation, kept: Conversation) => userTexts(shown)[userTexts(kept).length];

export function afterFrame(conversation: Conversation, frame: ServerFrame): Partial<Conversation> {
  switch (frame.type) {
    case "delta":
      return { partial: { text: (conversation.partial?.text ?? "") + frame.text } };
    case "data":
      return { partial: { text: "", data: frame.data } };
    case "done":
      return { slots: frame.slots, partial: null };
    case "refused":
      return { refusal: frame, partial: null };
    case "event": {
      const { event } = frame;
      const endsMessage = event.type === "BotMessageEvent" || event.type === "MessageAbortedEvent";
      return {
        events: [...conversation.events, event],
        place: event.type === "NodeEnteredEvent" ? event.payload : conversation.place,
        partial: endsMessage ? null : conversation.partial,
      };
    }
  }
}

export type Entry =
  | { kind: "user"; text: string }
  | ({ kind: "bot" } & Schemas["BotMessage"])
  | { kind: "failure"; failure: Schemas["Failure"] };

export function transcriptOf(events: ChatEvent[]): Entry[] {
  const titles = new Map<string, string>();
  return events.flatMap(({ type, payload }): Entry[] => {
    if (type === "FailureEvent") return [{ kind: "failure", failure: payload }];
    if (type === "UserMessageEvent") return [{ kind: "user", text: titles.get(payload.text) ?? payload.text }];
    if (type !== "BotMessageEvent") return [];
    for (const button of payload.buttons) titles.set(button.payload, button.title);
    return [{ kind: "bot", ...payload }];
  });
}
