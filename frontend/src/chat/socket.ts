import { recheckSession } from "../api/client";
import type { ChatEvent, Problem, Schemas } from "../api/types";

// OpenAPI cannot describe a websocket, so these envelopes are spelt out around the generated types.
export type Request =
  | { type: "open" }
  | { type: "message"; text: string }
  | { type: "set_slot"; name: string; text: string | null }
  | { type: "start_at"; flow: string; node: string }
  | { type: "reminder" }
  | { type: "handover"; did: NonNullable<Schemas["Step"]["handover"]> };
type ClientFrame = (Request | { type: "stop" }) & { id: string };
export type ServerFrame =
  | { type: "delta"; text: string }
  | { type: "data"; data: unknown }
  | { type: "event"; event: ChatEvent }
  | ({ type: "done" } & Schemas["DevConversation"])
  | { type: "refused"; detail: string; problems: Problem[] };

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// Well past what the server takes, so that it refuses the text; a frame of a megabyte would only end the connection.
const LONGEST_TEXT = 50_000;

const shortened = (_: string, value: unknown) => (typeof value === "string" ? value.slice(0, LONGEST_TEXT) : value);

interface Listener {
  /** Catches up on what was missed. If that fails, the socket is opened anew. */
  onOpen: (isCurrent: () => boolean) => Promise<void>;
  onFrame: (frame: ServerFrame) => void;
  onDrop: () => void;
}

export type ChatSocket = ReturnType<typeof openSocket>;

/** A websocket that keeps reconnecting until it is closed. */
export function openSocket(path: string, listener: Listener) {
  let socket: WebSocket;
  let retry: number | undefined;
  let delay = FIRST_RETRY_MS;

  function dial() {
    const dialled = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket = dialled;
    dialled.onopen = () =>
      listener
        .onOpen(() => dialled.readyState === WebSocket.OPEN)
        .then(
          () => (delay = FIRST_RETRY_MS),
          () => dialled.close(),
        );
    dialled.onmessage = ({ data }: MessageEvent<string>) => listener.onFrame(JSON.parse(data) as ServerFrame);
    dialled.onclose = () => {
      listener.onDrop();
      // A refused handshake looks like any other failure, and may mean that the login has expired.
      recheckSession();
      retry = setTimeout(dial, delay);
      delay = Math.min(delay * 2, LONGEST_RETRY_MS);
    };
  }

  dial();
  return {
    send(frame: ClientFrame) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame, shortened));
    },
    close() {
      clearTimeout(retry);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      listener.onDrop();
    },
  };
}
