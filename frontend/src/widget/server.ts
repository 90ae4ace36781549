import type { Frame, Look, Sent, View } from "./types";

const SILENCE_MS = 45_000; // a connection that a phone has lost on its way says nothing of it

export class Refusal extends Error {
  constructor(
    readonly reason: {
      code: "off" | "invalid" | "sign_in" | "other_user" | "consent" | "too_fast" | "too_many_chats" | "away";
      detail: string;
      wait?: number;
      look?: Look;
    },
  ) {
    super(reason.detail);
  }
}

export interface Caller {
  token: string;
  jwt: string | null;
  signal: AbortSignal;
}

export interface Server {
  read(caller: Caller, after: number, wait: boolean): Promise<View>;
  /** Gives the frames that have come together. It may end before `done`. */
  write(caller: Caller, sent: Sent): AsyncIterable<Frame[]>;
}

async function* answerTo(url: string, { token, jwt, signal }: Caller, sent?: Sent) {
  const request = new AbortController();
  const hangUp = () => request.abort();
  let timer = setTimeout(hangUp, SILENCE_MS);
  signal.throwIfAborted();
  signal.addEventListener("abort", hangUp);
  try {
    const response = await fetch(url, {
      ...(sent && { method: "POST", body: JSON.stringify(sent) }),
      headers: { Authorization: `Bearer ${token}`, ...(jwt && { "Talkloom-User": jwt }) },
      credentials: "omit",
      signal: request.signal,
    });
    if (!response.ok) {
      const reason = (await response.json()) as Partial<Refusal["reason"]>;
      throw new Refusal({ code: "away", detail: "", ...reason });
    }
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let piece; (piece = (await reader?.read())?.value) !== undefined;) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE_MS);
      yield piece;
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", hangUp);
  }
}

export function serverOf(bot: string): Server {
  const url = `/api/widget/${bot}/conversation`;
  return {
    async read(caller, after, wait) {
      let text = "";
      for await (const piece of answerTo(`${url}?after=${after}&wait=${String(wait)}`, caller)) text += piece;
      return JSON.parse(text) as View;
    },
    async *write(caller, sent) {
      let rest = "";
      for await (const piece of answerTo(url, caller, sent)) {
        const events = (rest + piece).split("\n\n");
        rest = events.pop() ?? "";
        yield events.map((event) => JSON.parse(event.slice("data: ".length)) as Frame);
      }
    },
  };
}
