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

/** The lines to show, and the buttons that are on offer after them. */
function linesOf(chat: Chat) {
  const { view, pending, restored, look } = chat;
  const isStored = pending && view.turns.some((turn) => turn.number >= pending.number && turn.id === pending.id);
  const turns: Turn[] = pending && !isStored ? [...view.turns, pending] : view.turns;
  const lines: Line[] = [];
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
    for (const entry of turn.entries) {
      const { from } = entry;
      const text = from === "visitor" ? asWritten(entry.text, turn) : entry.text;
      const key = `${turn.id ?? turn.number} ${from} ${(counts[from] = (counts[from] ?? 0) + 1)}`;
      const isNews = from !== "visitor" && turn.number > restored;
      if (text || (entry.image ?? entry.attachment ?? entry.data ?? null) !== null)
        lines.push({ key, entry: { ...entry, text }, isNews });
    }
    if (turn.entries.length && turn !== pending) offered = turn.entries.flatMap((entry) => entry.buttons ?? []);
  }
  return { lines, offered: chat.isBusy || view.handover ? [] : offered };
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
  const replies = element("div", { class: "replies", role: "group", "aria-label": words.replies });
  let drawn = new Map<string, { content: string; node: HTMLElement }>();
  let drawnReplies = "";

  function drawLog(lines: Line[]) {
    const before = drawn;
    drawn = new Map();
    for (const { key, entry, isNews } of lines) {
      const [content, known] = [JSON.stringify(entry), before.get(key)];
      const node = known?.content === content ? known.node : entryView(entry, words);
      if (!isNews) node.ariaLive = "off";
      node.toggleAttribute("data-failed", !!chat.pending?.hasFailed && key.startsWith(`${chat.pending.id ?? ""} `));
      drawn.set(key, { content, node });
    }
    for (const [key, { node }] of before) if (drawn.get(key)?.node !== node) node.remove();
    let next = log.firstChild;
    for (const { node } of drawn.values()) {
      if (node === next) next = node.nextSibling;
      else log.insertBefore(node, next);
    }
  }

  function drawReplies(offered: Button[]) {
    replies.hidden = !offered.length;
    if (drawnReplies === JSON.stringify(offered)) return;
    drawnReplies = JSON.stringify(offered);
    const made = offered.map(({ title, payload }, place) => {
      const reply = button({}, () => undefined, title);
      reply.onclick = ({ detail }) => {
        if (detail > 1) return; // the second click of two would land on the next question's button
        onPress();
        chat.send(payload, place);
      };
      return reply;
    });
    replies.replaceChildren(...made);
  }

  return {
    parts: [log, coming, dots, replies],
    /** Says how many messages have come since the page was loaded. */
    draw() {
      const { lines, offered } = linesOf(chat);
      const partial = chat.pending?.partial;
      drawLog(lines);
      drawReplies(offered);
      fill(bubble, partial ?? { from: "bot", text: "" }, words, true);
      coming.hidden = !partial;
      dots.hidden = !!partial || !chat.expectsReply || !!chat.trouble;
      return lines.filter(({ isNews, entry }) => isNews && entry.from !== "handover").length;
    },
  };
}
