/** The log holds only finished messages, and each is added once, so a screen reader reads each once. */
import { entryView, fill } from "./bubbles";
import type { Chat } from "./chat";
import { button, element } from "./elements";
import { readable } from "./picked";
import type { Button, Entry, Turn } from "./types";
import type { Words } from "./words";

interface Line {
  key: string;
  entry: Entry;
  isNews: boolean;
}

/** The buttons that are on offer with one message, each with its place among those of the turn. */
interface Offer {
  key: string;
  buttons: (Button & { place: number })[];
}

interface Drawn {
  content: string;
  node: HTMLElement;
}

/** Buttons follow their own message, since each card of several may have a "Book". */
function linesOf(chat: Chat) {
  const { view, pending, restored, look } = chat;
  const isStored = pending && view.turns.some((turn) => turn.number >= pending.number && turn.id === pending.id);
  const turns: Turn[] = pending && !isStored ? [...view.turns, pending] : view.turns;
  const lines: (Line | Offer)[] = [];
  const offering = chat.isBusy || view.handover ? undefined : view.turns.findLast((turn) => turn.entries.length);
  let offered: Button[] = [];

  function asWritten(text: string, { id }: Turn) {
    const place = id?.split(".")[1];
    if (place === undefined) return readable(text, look.language);
    const pressed = offered[Number(place)];
    if (pressed?.payload === text) return pressed.title;
    return text.startsWith("/") ? "" : text; // no title is known, and a command is nothing to read
  }

  for (const turn of turns) {
    const counts: Record<string, number> = {};
    let places = 0;
    for (const entry of turn.entries) {
      const { from } = entry;
      const text = from === "visitor" ? asWritten(entry.text, turn) : entry.text;
      const key = `${turn.id ?? turn.number} ${from} ${(counts[from] = (counts[from] ?? 0) + 1)}`;
      const isNews = from !== "visitor" && turn.number > restored;
      if (text || (entry.image ?? entry.attachment ?? entry.data ?? null) !== null)
        lines.push({ key, entry: { ...entry, text }, isNews });
      if (turn === offering && entry.buttons?.length)
        lines.push({ key: `${key} buttons`, buttons: entry.buttons.map((one) => ({ ...one, place: places++ })) });
    }
    if (turn.entries.length && turn !== pending) offered = turn.entries.flatMap((entry) => entry.buttons ?? []);
  }
  return lines;
}

export function createTranscript(chat: Chat, words: Words, onPress: () => void) {
  const log = element("div", { class: "log", role: "log", "aria-label": words.conversation });
  const bubble = element("div");
  const coming = element("div", { class: "entry", "data-from": "bot", "data-partial": "" }, bubble);
  const dots = element(
    "div",
    { class: "dots", role: "img", "aria-label": words.writing },
    ...[1, 2, 3].map(() => element("i")),
  );
  const replies = element("div");
  const nodes = new Map<HTMLElement, Map<string, Drawn>>();

  function offerView({ buttons }: Offer) {
    const made = buttons.map(({ title, payload, place }) => {
      const reply = button({}, () => undefined, title);
      reply.onclick = ({ detail }) => {
        if (detail > 1) return; // the second click of two would land on the next question's button
        onPress();
        chat.send(payload, place);
      };
      return reply;
    });
    return element("div", { class: "replies", role: "group", "aria-label": words.replies }, ...made);
  }

  function drawIn(parent: HTMLElement, lines: (Line | Offer)[]) {
    const [before, drawn] = [nodes.get(parent), new Map<string, Drawn>()];
    nodes.set(parent, drawn);
    for (const line of lines) {
      const { key } = line;
      const isEntry = "entry" in line;
      const [content, known] = [JSON.stringify(isEntry ? line.entry : line.buttons), before?.get(key)];
      const node = known?.content === content ? known.node : isEntry ? entryView(line.entry, words) : offerView(line);
      if (!isEntry || !line.isNews) node.ariaLive = "off";
      node.toggleAttribute("data-failed", !!chat.pending?.hasFailed && key.startsWith(`${chat.pending.id ?? ""} `));
      drawn.set(key, { content, node });
    }
    for (const [key, { node }] of before ?? []) if (drawn.get(key)?.node !== node) node.remove();
    let next = parent.firstChild;
    for (const { node } of drawn.values()) {
      if (node === next) next = node.nextSibling;
      else parent.insertBefore(node, next);
    }
  }

  return {
    parts: [log, coming, dots, replies],
    /** Says how many messages have come since the page was loaded. */
    draw() {
      const lines = linesOf(chat);
      const partial = chat.pending?.partial;
      // Those of the last message are the replies to it, and no part of the log.
      const logged = lines.findLastIndex((line) => "entry" in line) + 1;
      drawIn(log, lines.slice(0, logged));
      drawIn(replies, lines.slice(logged));
      fill(bubble, partial ?? { from: "bot", text: "" }, words, true);
      coming.hidden = !partial;
      dots.hidden = !!partial || !chat.expectsReply || !!chat.trouble;
      return lines.filter((line) => "entry" in line && line.isNews && line.entry.from !== "handover").length;
    },
  };
}
