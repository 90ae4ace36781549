/** A conversation is its log of events. All that the dev chat shows is a view of it. */
import type { ChatEvent, Schemas } from "../api/types";
import type { Request, ServerFrame } from "./socket";

export type Turn = Schemas["DevTurn"];
export type Content = Pick<Schemas["BotMessage"], "text" | "image" | "attachment" | "data">;

/** A message has one of these. */
export function plainText({ text, image, attachment, data }: Content, indent?: number): string {
  if (data !== undefined) return JSON.stringify(data, null, indent);
  const sent = image ?? attachment ?? text;
  return typeof sent === "string" ? sent : JSON.stringify(sent, null, indent);
}

/** What stands for a sensitive value. */
export const MASK = "••••";

/** The turn that is running. */
export interface Running {
  events: ChatEvent[];
  /** The message that is being written: its text so far, or the latest state of its object. */
  partial: Content | null;
}

export const BEGUN: Running = { events: [], partial: null };

export function afterFrame(running: Running, frame: Extract<ServerFrame, { type: "delta" | "data" | "event" }>) {
  if (frame.type === "delta") return { ...running, partial: { text: (running.partial?.text ?? "") + frame.text } };
  if (frame.type === "data") return { ...running, partial: { text: "", data: frame.data } };
  const endsMessage = frame.event.type === "BotMessageEvent" || frame.event.type === "MessageAbortedEvent";
  return { events: [...running.events, frame.event], partial: endsMessage ? null : running.partial };
}

type Payloads = { [Event in ChatEvent as Event["type"]]: Event["payload"] };

export const payloadsOf = <Type extends keyof Payloads>(events: ChatEvent[], type: Type) =>
  events.flatMap((event) => (event.type === type ? [event.payload as Payloads[Type]] : []));

export const buttonsOf = (turn?: Turn) =>
  payloadsOf(turn?.events ?? [], "BotMessageEvent").flatMap(({ buttons }) => buttons);

export const buttonTitle = (turn: Turn | undefined, payload: string) =>
  buttonsOf(turn).find((button) => button.payload === payload)?.title;

export const buttonPayload = (turn: Turn | undefined, title: string | undefined) =>
  buttonsOf(turn).find((button) => button.title === title)?.payload;

/** A slot's value as an author writes it: JSON, but a text needs no quotes unless it could pass for JSON. */
export function slotText(value: unknown): string {
  if (typeof value !== "string") return JSON.stringify(value);
  try {
    JSON.parse(value);
  } catch {
    if (!value.includes("\n")) return value;
  }
  return JSON.stringify(value);
}

/** What was sent for this turn, as far as its log tells. */
export function requestOf({ events }: Turn): Request {
  const [message] = payloadsOf(events, "UserMessageEvent");
  if (message) return { type: "message", text: message.text };
  const [deed] = payloadsOf(events, "AuthorEvent");
  if (deed?.did === "start_at" && deed.place) return { type: "start_at", ...deed.place };
  if (payloadsOf(events, "ReminderEvent").some((step) => step.did === "due")) return { type: "reminder" };
  const did = events[0]?.type === "HandoverEvent" && events[0].payload.did;
  if (did && did !== "began" && did !== "left") return { type: "handover", did };
  const [slot] = Object.entries(deed?.slots ?? {});
  return slot
    ? { type: "set_slot", name: slot[0], text: slot[1] === null ? null : slotText(slot[1]) }
    : { type: "open" };
}

export const isMasked = (request: Request) => "text" in request && !!request.text?.includes(MASK);

/** All that the bot said in a turn, as one text to compare. */
export const replyOf = ({ events }: Turn) =>
  payloadsOf(events, "BotMessageEvent")
    .map((message) => [plainText(message), ...message.buttons.map(({ title }) => `[${title}]`)].join(" "))
    .join("\n");

export const eventsOf = (turns: Turn[], running: ChatEvent[] = []) => [
  ...turns.flatMap((turn) => turn.events),
  ...running,
];

export const isLogged = (event: ChatEvent) => event.type === "ScriptLogEvent" || event.type === "FailureEvent";
