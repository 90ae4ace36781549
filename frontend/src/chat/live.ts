/** What the canvas knows of the dev chat. */
import { useBot, useChat } from "../workspace/context";

/** Whether the conversation stands at this node. */
export const useIsLive = (flow: string, node: string) =>
  useChat(({ place }) => place?.node === node && place.flow === flow);

/** A function that shows the dev chat and goes on with its conversation at a node. */
export const useStartChatAt = (): ((flow: string, node: string) => void) => useBot().chat.startAt;
