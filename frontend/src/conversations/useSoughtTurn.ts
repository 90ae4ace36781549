/** A link or a search leads to one turn of a transcript that may be long. */
import { useHash } from "@mantine/hooks";
import { useEffect } from "react";
import { payloadsOf, type Turn } from "../chat/conversation";

function hits({ events }: Turn, words: string[]) {
  const messages = [...payloadsOf(events, "UserMessageEvent"), ...payloadsOf(events, "BotMessageEvent")];
  return words.filter((word) => messages.some(({ text }) => text.includes(word))).length;
}

/** The first of those that hold most of the words. */
function bestFor(words: string[], turns: Turn[]) {
  const counts = turns.map((turn) => hits(turn, words));
  return turns[counts.indexOf(Math.max(1, ...counts))]?.number;
}

/** Scrolls to it and marks it. `found` is what the search has marked, as the conversation spells it. */
export function useSoughtTurn(turns: Turn[], found: string[], loadMore: (() => unknown) | false) {
  const linked = Number(/^#turn-(\d+)$/.exec(useHash({ getInitialValueInEffect: false })[0])?.[1]);
  const sought = linked || bestFor(found, turns);
  const isLoaded = turns.some(({ number }) => number === sought);
  useEffect(() => {
    if (linked && !isLoaded && loadMore) loadMore();
  }, [linked, isLoaded, loadMore]);
  useEffect(() => {
    const element = isLoaded ? document.querySelector(`[data-turn="${sought}"]`) : null;
    element?.setAttribute("data-sought", "");
    element?.scrollIntoView({ block: "center" });
    return () => element?.removeAttribute("data-sought");
  }, [sought, isLoaded]);
}
