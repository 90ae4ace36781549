/** The chat page: by itself, in a launcher's frame, or as the editor's preview. */
import { Chat } from "./chat";
import "./chat.css";
import { serveLauncher } from "./framed";
import { keep, recall } from "./keeping";
import { showPage, type Framing } from "./page";
import { serverOf } from "./server";
import type { Kept, Look } from "./types";

interface Setup {
  bot?: string;
  look: Look;
  max_characters: number;
}

const setup = JSON.parse(document.getElementById("setup")?.textContent ?? "") as Setup;
const { bot, look, max_characters: maxCharacters } = setup;

if (!bot) {
  void import("./preview").then(({ playSample }) => playSample(maxCharacters));
} else if (location.hash === "#launcher" && parent !== window) {
  serveLauncher(look, serverOf(bot), maxCharacters);
} else {
  const surroundings = { keep: (kept: Kept) => keep(bot, kept), renew: () => Promise.resolve() };
  const chat = new Chat(look, serverOf(bot), surroundings, recall(bot), null);
  const framing: Framing = { maxCharacters };
  chat.show(true);
  showPage(chat, framing);
  if (parent === window) framing.focus?.();
}
