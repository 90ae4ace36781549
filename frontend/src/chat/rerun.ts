/** A rerun sends the requests of a conversation again, and notes what the bot had answered to each. */
import { buttonPayload, buttonTitle, replyOf, requestOf, type Turn } from "./conversation";
import type { Request } from "./socket";

export interface Step {
  /** The earlier request's id. */
  id: string | null;
  request: Request;
  /** The title of the button that was pressed. */
  button?: string;
  reply: string;
}

export interface Rerun {
  /** Those still to be answered. */
  steps: Step[];
  /** The earlier replies, by the id of the request that has been sent again. */
  before: Record<string, string>;
  /** The first step has been refused or stopped, or the log holds its text only masked. */
  waitsFor?: "author" | "secret";
}

export function rerunOf(turns: Turn[]): Rerun {
  const steps = turns.map((turn, index): Step => {
    const request = requestOf(turn);
    const button = request.type === "message" ? buttonTitle(turns[index - 1], request.text) : undefined;
    return { id: turn.id, request, button, reply: replyOf(turn) };
  });
  // The bot may have got a greeting since.
  const lacksOpening = turns[0]?.number === 1 && steps[0]?.request.type !== "open";
  return { steps: lacksOpening ? [{ id: null, request: { type: "open" }, reply: "" }, ...steps] : steps, before: {} };
}

/** The same button is pressed, even if it sends something else by now. */
export function requestAgain({ request, button }: Step, latest: Turn | undefined): Request {
  const text = buttonPayload(latest, button);
  return text === undefined ? request : { type: "message", text };
}

/** What the bot had answered before, if it has now answered otherwise. */
export function changedFrom(rerun: Rerun | null, turn: Turn): string | undefined {
  const before = turn.id === null ? undefined : rerun?.before[turn.id];
  return before === undefined || before === replyOf(turn) ? undefined : before;
}
