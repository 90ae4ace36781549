/** A visitor's conversation, apart from how it is drawn. */
import { Refusal, type Caller, type Server } from "./server";
import type { Entry, Frame, Kept, Look, Sent, Turn, View } from "./types";
import type { Words } from "./words";

const MASK = "••••";
const MOST_TRIES = 8;
const LEAST_TIME_BETWEEN_LOOKS_MS = 3000;
const AWAITED_FOR_MS = 60_000;
const NOTHING_YET: View = { after: 0, number: 0, turns: [], input: null, handover: null, lacks_consent: false };

export interface Surroundings {
  keep(kept: Kept): void;
  /** Ends when the site has had its chance to call `identify`. */
  renew(): Promise<void>;
}

/** The turn that is under way, or that could not be sent. */
export interface Pending extends Turn {
  /** What has come of the next message. */
  partial?: Entry;
  hasFailed?: boolean;
}

interface Trouble {
  code: keyof Words["troubles"];
  figure?: number;
  retry?: () => void;
}

const random = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const hasWritten = (turns: Turn[]) => turns.some((turn) => turn.id);

/** Only to notice that someone else has signed in. The server checks the signature. */
function subjectOf(jwt: string | null) {
  try {
    const claims = atob(jwt?.split(".")[1]?.replace(/-/g, "+").replace(/_/g, "/") ?? "");
    return String((JSON.parse(claims) as { sub: unknown }).sub);
  } catch {
    return jwt;
  }
}

export class Chat {
  view = NOTHING_YET;
  pending?: Pending;
  trouble?: Trouble;
  phase: "asleep" | "loading" | "consent" | "open" = "asleep";
  /** The turns up to this one were there before the page was. */
  restored = 0;
  isShown = false;
  onChange = () => undefined as unknown;

  private token?: string;
  private session = new AbortController();
  private following?: AbortSignal;

  constructor(
    public look: Look,
    private readonly server: Server,
    private readonly surroundings: Surroundings,
    private kept: Kept,
    private jwt: string | null,
  ) {
    if (kept.awaited || kept.inHandover) void this.resume();
  }

  get isBusy() {
    return this.phase !== "open" || (!!this.pending && !this.pending.hasFailed);
  }

  get expectsReply() {
    return !this.view.handover && (this.isBusy || (!!this.token && !!this.kept.awaited));
  }

  get hasWritten() {
    return hasWritten(this.view.turns);
  }

  show(isShown: boolean) {
    this.isShown = isShown;
    if (isShown && this.phase === "asleep") void this.resume();
    else this.onChange();
  }

  identify(jwt: string | null) {
    const [isOther, isNew] = [subjectOf(jwt) !== subjectOf(this.jwt), jwt !== this.jwt];
    this.jwt = jwt;
    if (isOther && (this.phase !== "asleep" || this.kept.inHandover)) void this.resume();
    else if (isNew && this.trouble?.code === "sign_in") this.trouble.retry?.();
  }

  agree() {
    this.phase = "open";
    void this.post({ id: random(8), after: 0, consent: this.look.terms });
  }

  /** `button` is the place of the one that was pressed, for when several have the same payload. */
  send(text: string, button?: number) {
    if (this.isBusy) return;
    const isMasked = this.view.input?.kind === "masked" && !(button !== undefined && text.startsWith("/"));
    const id = button === undefined ? random(8) : `${random(8)}.${button}`;
    void this.post({ id, after: this.view.number, text }, isMasked ? MASK : text);
  }

  startOver() {
    if (this.view.handover && this.token) {
      // Or an agent would go on writing to nobody.
      const caller = { ...this.caller(this.token), signal: new AbortController().signal };
      const leaving = this.server.write(caller, { id: random(8), after: this.view.number, text: "/cancel" });
      void leaving[Symbol.asyncIterator]().next().catch(console.warn);
    }
    this.surroundings.keep((this.kept = this.otherTokens));
    void this.resume(true);
  }

  /** For what another tab has added meanwhile. */
  catchUp() {
    if (this.token && !this.isBusy && !this.trouble) void this.follow(true);
  }

  complain(trouble?: Trouble) {
    this.trouble = trouble;
    this.onChange();
  }

  private get otherTokens(): Kept {
    const other = (token?: string) => (token === this.token ? undefined : token);
    return { guest: other(this.kept.guest), user: other(this.kept.user) };
  }

  private remember(awaited?: number) {
    const slot = this.jwt ? "user" : "guest";
    this.kept = { ...this.otherTokens, [slot]: this.token, awaited, inHandover: !!this.view.handover };
    this.surroundings.keep(this.kept);
  }

  private caller(token: string): Caller {
    return { token, jwt: this.jwt, signal: this.session.signal };
  }

  private async resume(anew = false) {
    this.session.abort();
    const { signal } = (this.session = new AbortController());
    this.token = this.pending = this.trouble = undefined;
    [this.view, this.restored, this.phase] = [NOTHING_YET, 0, "loading"];
    this.onChange();
    try {
      const found = anew ? undefined : await this.latestConversation();
      signal.throwIfAborted();
      if (found) [this.token, this.view, this.restored] = [found.token, found.view, found.view.number];
    } catch (error) {
      this.fail(error, signal, () => void this.resume());
      return;
    }
    if (this.view.number) {
      this.phase = "open";
      this.remember((this.kept.awaited ?? 0) > this.view.number ? this.kept.awaited : undefined);
      void this.follow();
    } else if (!this.isShown) this.phase = "asleep";
    else if (this.look.needs_consent) this.phase = "consent";
    else {
      this.phase = "open";
      return this.post({ id: random(8), after: 0 });
    }
    this.onChange();
  }

  /** What a guest has begun goes on after they sign in. A user's conversation is gone once they sign out. */
  private async latestConversation() {
    const guests = await this.readable(this.kept.guest);
    return !this.jwt || (guests && hasWritten(guests.view.turns)) ? guests : this.readable(this.kept.user);
  }

  private async readable(token?: string) {
    if (!token) return undefined;
    try {
      const view = await this.patiently(() => this.server.read(this.caller(token), 0, false));
      return view.lacks_consent && view.number ? undefined : { token, view };
    } catch (error) {
      if (error instanceof Refusal && error.reason.code === "other_user") return undefined;
      throw error;
    }
  }

  private async post(sent: Sent, shown?: string) {
    const [{ signal }, token] = [this.session, (this.token ??= random(32))];
    const entries: Entry[] = shown === undefined ? [] : [{ from: "visitor", text: shown }];
    const pending: Pending = { number: sent.after + 1, id: shown === undefined ? null : sent.id, entries };
    const own = entries.length;
    this.pending = pending;
    this.remember(shown === undefined ? undefined : pending.number);
    this.complain();
    try {
      await this.patiently(async () => {
        // The server repeats the whole reply, and what has been shown of it stays in place.
        const place = { next: own };
        pending.partial = undefined;
        for await (const frames of this.server.write(this.caller(token), sent)) {
          signal.throwIfAborted();
          this.trouble = undefined;
          for (const frame of frames) this.hear(frame, pending, place);
          this.onChange();
        }
        if (this.pending === pending) throw new Error("The reply broke off.");
      });
      void this.follow();
    } catch (error) {
      if (signal.aborted) return;
      Object.assign(pending, { hasFailed: true, partial: undefined, entries: entries.slice(0, own) });
      if (sent.consent !== undefined) this.phase = "consent";
      this.remember();
      this.fail(error, signal, () => (sent.consent === undefined ? void this.post(sent, shown) : this.agree()));
    }
  }

  private hear(frame: Frame, pending: Pending, place: { next: number }) {
    const written = pending.partial?.text ?? "";
    pending.partial = undefined;
    if (frame.type === "delta") pending.partial = { from: "bot", text: written + frame.text };
    if (frame.type === "data") pending.partial = { from: "bot", text: "", data: frame.data };
    if (frame.type === "message") pending.entries[place.next++] = frame.entry;
    if (frame.type !== "done") return;
    this.pending = undefined;
    this.take(frame.view, pending.number - 1);
    this.remember();
    if (frame.spent) this.trouble = { code: "spent" };
  }

  private take(view: View, asked: number) {
    const isErased = view.after < asked;
    if (view.number < this.view.number && !isErased) return; // overtaken by another answer
    if (isErased) this.restored = 0;
    const earlier = this.view.turns.filter((turn) => turn.number <= view.after);
    this.view = { ...view, turns: [...earlier, ...view.turns] };
  }

  /** Waits for turns that this page has not asked for: an agent's, or the one that a reload has cut off. */
  private async follow(atOnce = false) {
    const [{ signal }, token, began] = [this.session, this.token, Date.now()];
    if (!token || this.following === signal) return;
    this.following = signal;
    const isAwaiting = () => !this.pending && !!this.kept.awaited;
    try {
      // A hidden tab would take up one of the browser's few connections. It catches up when it shows.
      for (; (atOnce || this.view.handover || this.view.reminds || isAwaiting()) && !document.hidden; atOnce = false) {
        const [known, rest] = [this.view.number, pause(LEAST_TIME_BETWEEN_LOOKS_MS)];
        const view = await this.patiently(() => this.server.read(this.caller(token), known, !atOnce), Infinity);
        this.take(view, known);
        const isOver = (this.kept.awaited ?? 0) <= view.number || Date.now() - began > AWAITED_FOR_MS;
        if (view.number !== known || (isAwaiting() && isOver)) this.remember(isOver ? undefined : this.kept.awaited);
        this.onChange();
        if (view.number === known && !atOnce) await rest;
        signal.throwIfAborted();
      }
    } catch (error) {
      this.fail(error, signal, () => {
        this.complain();
        void this.follow(true);
      });
    } finally {
      if (this.following === signal) this.following = undefined;
    }
  }

  /** Tries again while the server is away, and once with a renewed sign-in. */
  private async patiently<Result>(attempt: () => Promise<Result>, mostTries = MOST_TRIES) {
    const { signal } = this.session;
    for (let tries = 1, isRenewed = false; ; tries++) {
      try {
        signal.throwIfAborted();
        const result = await attempt();
        signal.throwIfAborted();
        if (this.trouble?.code === "reconnecting") this.trouble = undefined;
        return result;
      } catch (error) {
        signal.throwIfAborted();
        const code = error instanceof Refusal ? error.reason.code : "away";
        if (code === "sign_in" && !isRenewed) {
          isRenewed = true;
          await this.surroundings.renew();
        } else if ((code === "away" && tries < mostTries) || (code === "too_fast" && mostTries === Infinity)) {
          this.complain({ code: "reconnecting" });
          await pause(Math.min(250 * 2 ** tries, 8000));
        } else throw error;
      }
    }
  }

  private fail(error: unknown, signal: AbortSignal, retry: () => void) {
    if (signal.aborted) return;
    console.warn("Talkloom:", error);
    const { code, wait, look } = error instanceof Refusal ? error.reason : ({ code: "away" } as Refusal["reason"]);
    if (code !== "consent" && code !== "other_user") {
      this.complain({ code, figure: wait, retry });
      return;
    }
    this.look = look ?? this.look;
    void this.resume(true);
  }
}
