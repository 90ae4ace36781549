/** The real page on a sample conversation that no server hears of. The editor around it sends the settings. */
import { Chat } from "./chat";
import { showPage } from "./page";
import type { Server } from "./server";
import type { Entry, Input, Look, Turn, View } from "./types";

export interface Preview {
  look: Look;
  scheme: "light" | "dark";
}

const WORD_MS = 40;
const SAMPLES = {
  en: {
    greeting: "Hello! What can I do for you?",
    question: "When are you open?",
    answer: "We are open **Tuesday to Sunday**, from noon until 10 pm.",
    file: "hours.pdf",
    button: "Book a table",
    day: "Gladly. For which day?",
    end: "This is only a sample. Visitors will talk to your **live deployment**.",
  },
  de: {
    greeting: "Guten Tag! Was kann ich für Sie tun?",
    question: "Wann haben Sie geöffnet?",
    answer: "Wir haben **Dienstag bis Sonntag** geöffnet, von 12 bis 22 Uhr.",
    file: "zeiten.pdf",
    button: "Tisch reservieren",
    day: "Gern. Für welchen Tag?",
    end: "Das ist nur ein Beispiel. Besucher sprechen mit Ihrer **aktiven Bereitstellung**.",
  },
};

function sampleServer(language: Look["language"]): Server {
  const sample = SAMPLES[language];
  const buttons = [{ title: sample.button, payload: "/book" }];
  const answer: Entry = {
    from: "bot",
    text: sample.answer,
    buttons,
    sources: [{ file: sample.file, page: 1, heading: "" }],
  };
  const beginning: Turn[] = [
    { number: 1, id: null, entries: [{ from: "bot", text: sample.greeting }] },
    { number: 2, id: "sample", entries: [{ from: "visitor", text: sample.question }, answer] },
  ];
  let [turns, input] = [beginning, null as Input | null];
  const view = (): View => ({ after: 0, number: turns.length, turns, input, handover: null, lacks_consent: false });
  return {
    read: () => Promise.resolve(view()),
    async *write(_, { id, text }) {
      input = text === "/book" ? { kind: "date" } : null;
      const reply: Entry = input ? { from: "bot", text: sample.day } : { from: "bot", text: sample.end, buttons };
      for (const word of text ? reply.text.split(/(?= )/) : []) {
        await new Promise((resolve) => setTimeout(resolve, WORD_MS));
        yield [{ type: "delta", text: word }];
      }
      turns = text
        ? [...turns, { number: turns.length + 1, id, entries: [{ from: "visitor", text }, reply] }]
        : beginning;
      yield [{ type: "done", view: view(), spent: false }];
    },
  };
}

export function playSample(maxCharacters: number) {
  let chat: Chat | undefined;
  addEventListener("message", ({ source, origin, data }: MessageEvent<Partial<Preview> | null>) => {
    if (source !== parent || origin !== location.origin || !data?.look) return;
    const { look, scheme } = data;
    document.documentElement.dataset.scheme = scheme;
    if (chat?.look.language !== look.language || chat.look.needs_consent !== look.needs_consent) {
      if (chat) chat.onChange = () => undefined;
      const surroundings = { keep: () => undefined, renew: () => Promise.resolve() };
      chat = new Chat(look, sampleServer(look.language), surroundings, look.needs_consent ? {} : { guest: "-" }, null);
      chat.show(true);
    }
    chat.look = look;
    showPage(chat, { maxCharacters });
  });
  parent.postMessage("ready", location.origin);
}
