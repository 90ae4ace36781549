/** A conversation is its log of events. All that the dev chat shows is a view of it. */
import type { ChatEvent, Problem, Schemas } from "../api/types";
import type { ServerFrame } from "./socket";

export interface Conversation {
  events: ChatEvent[];
  slots: Schemas["DevConversation"]["slots"];
  /** The node that was entered last. */
  place: Schemas["Place"] | null;
  /** The text so far of the message that is being written. */
  partial: string;
  refusal: { detail: string; problems?: Problem[] } | null;
}

export const EMPTY: Conversation = { events: [], slots: {}, place: null, partial: "", refusal: null };

export function stored({ turns, slots }: Schemas["DevConversation"]): Conversation {
  const events = turns.flatMap((turn) => turn.events);
  const place = events.findLast((event) => event.type === "NodeEnteredEvent")?.payload ?? null;
  return { ...EMPTY, events, slots, place };
}

const userTexts = ({ events }: Conversation) =>
  events.flatMap((event) => (event.type === "UserMessageEvent" ? [event.payload.text] : []));

/** The message that was shown but never stored, as when the server stops in the middle of a turn. */
export const lostMessage = (shown: Conversation, kept: Conversation) => userTexts(shown)[userTexts(kept).length];

export function afterFrame(conversation: Conversation, frame: ServerFrame): Partial<Conversation> {
  switch (frame.type) {
    case "delta":
      return { partial: conversation.partial + frame.text };
    case "done":
      return { slots: frame.slots, partial: "" };
    case "refused":
      return { refusal: frame, partial: "" };
    case "event": {
      const { event } = frame;
      const endsMessage = event.type === "BotMessageEvent" || event.type === "MessageAbortedEvent";
      return {
        events: [...conversation.events, event],
        place: event.type === "NodeEnteredEvent" ? event.payload : conversation.place,
        partial: endsMessage ? "" : conversation.partial,
      };
    }
  }
}

export type Entry =
  | { kind: "user"; text: string }
  | { kind: "bot"; text: string; buttons: Schemas["MessageButton"][] }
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
