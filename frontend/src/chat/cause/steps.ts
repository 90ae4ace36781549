/** A turn's events, grouped by the node in which they happened. */
import type { ChatEvent, Schemas } from "../../api/types";
import { payloadsOf } from "../conversation";

export interface Step {
  /** Null before the first node, while the message is being understood. */
  place: Schemas["Place"] | null;
  /** The position of the first of its events in the turn. */
  first: number;
  events: ChatEvent[];
  milliseconds: number;
}

/** When the last of these events happened. */
export const endOf = (events: ChatEvent[]) => events.reduce((end, event) => ("at" in event && event.at) || end, 0);

export function stepsOf(events: ChatEvent[]): Step[] {
  const entries = events.flatMap((event, index) => (event.type === "NodeEnteredEvent" ? [index] : []));
  const starts = entries[0] === 0 ? entries : [0, ...entries];
  return starts.map((first, index) => {
    const next = starts[index + 1] ?? events.length;
    const own = events.slice(first, next);
    const place = payloadsOf(own, "NodeEnteredEvent")[0] ?? null;
    const began = place ? endOf(own.slice(0, 1)) : 0;
    return { place, first, events: own, milliseconds: endOf(events.slice(first, next + 1)) - began };
  });
}

/** Null unless the model's server has counted them. */
export function tokensOf(events: ChatEvent[]) {
  const calls = payloadsOf(events, "ModelCallEvent").filter((call) => call.prompt_tokens !== null);
  if (!calls.length) return null;
  const sum = (key: "prompt_tokens" | "completion_tokens") => calls.reduce((all, call) => all + (call[key] ?? 0), 0);
  return { read: sum("prompt_tokens"), written: sum("completion_tokens") };
}
