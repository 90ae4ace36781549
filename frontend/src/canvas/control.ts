/** The open canvas, for the commands, wherever on the page they are given. */
import { create } from "zustand";
import type { Flow, Position } from "../api/types";
import type { OpenBot } from "../workspace/openBots";
import type { Selected } from "./selection";
import type { FlowEdits, Placement } from "./useFlowEdits";
import type { Viewing } from "./viewing";

export interface CanvasControl extends Selected {
  bot: OpenBot;
  flowId: string;
  flow: Flow;
  edits: FlowEdits;
  view: Viewing;
  startChatAt: (flow: string, node: string) => void;
  /** The point of the flow where a context menu was opened. */
  at?: Position;
}

export const useOpenCanvas = create<{ canvas?: CanvasControl }>(() => ({}));

export function placementIn({ nodes, edge, at }: Selected & { at?: Position }): Placement {
  if (edge) return { into: edge };
  return at && !nodes.length ? { at } : { after: nodes.at(-1) };
}
