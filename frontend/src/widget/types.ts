/** What the server, the chat page and the launcher say to each other. */

export interface Look {
  title: string;
  colour: string;
  language: "en" | "de";
  notice: string;
  privacy_url: string;
  needs_consent: boolean;
  sites: string[];
  terms: string;
}

export interface Button {
  title: string;
  payload: string;
}

export interface Entry {
  from: "visitor" | "bot" | "person" | "handover";
  text: string;
  buttons?: Button[];
  sources?: { file: string; page: number | null; heading: string }[];
  data?: unknown;
  image?: string;
  attachment?: unknown;
}

export interface Turn {
  number: number;
  id: string | null;
  entries: Entry[];
}

export interface Input {
  kind: "date" | "time" | "datetime" | "integer" | "number" | "email" | "phone" | "masked";
  min?: string;
  max?: string;
  decimal_mark?: string;
}

/** Where a conversation stands, and its turns after the number `after`. */
export interface View {
  after: number;
  number: number;
  turns: Turn[];
  input: Input | null;
  handover: "waiting" | "joined" | null;
  /** The bot will speak again by itself. */
  reminds?: boolean;
  lacks_consent: boolean;
}

export interface Sent {
  id: string;
  after: number;
  text?: string;
  consent?: string;
}

export type Frame =
  | { type: "delta"; text: string }
  | { type: "data"; data: unknown }
  | { type: "message"; entry: Entry }
  | { type: "abort" }
  | { type: "done"; view: View; spent: boolean };

/** All that the browser remembers. It holds no message. */
export interface Kept {
  /** The tokens of the latest conversation without a sign-in, and of the latest with one. */
  guest?: string;
  user?: string;
  /** The number of a turn that is under way. */
  awaited?: number;
  inHandover?: boolean;
}

export type ToPage =
  | { type: "hello"; kept: Kept; jwt: string | null }
  | { type: "user"; jwt: string | null }
  | { type: "shown"; isShown: boolean };

export type ToLauncher =
  | { type: "ready"; title: string; colour: string; language: string; label: string; news: string }
  | { type: "keep"; kept: Kept }
  | { type: "unread"; count: number }
  | { type: "renew" | "close" };
