/** What lies over the editor: the palette, the list of shortcuts, a report. */
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Place } from "../draft/changes";
import type { Files } from "../draft/files";

/** An entry of the palette or of a menu. */
export interface Choice {
  id: string;
  label: string;
  group?: string;
  detail?: string;
  icon?: ReactNode;
  keys?: string;
  run: () => void;
}

/** With a question the palette offers only its choices; without, all that a bot holds and all commands. */
export interface Question {
  prompt: string;
  choices: Choice[];
}

export interface Report {
  title: string;
  /** Whether it still says something about the draft, which an undo can change. */
  applies?: (files: Files) => boolean;
  error?: string;
  retry?: () => void;
  updated?: Place[];
  left?: (Place & { reason: string })[];
}

interface Overlays {
  dialog?: "palette" | "shortcuts" | "newFlow";
  question?: Question;
  report?: Report;
}

export const useOverlays = create<Overlays>(() => ({}));

export const openDialog = (dialog: Overlays["dialog"]) => useOverlays.setState({ dialog, question: undefined });
export const ask = (prompt: string, choices: Choice[]) =>
  useOverlays.setState({ dialog: "palette", question: { prompt, choices } });
export const showReport = (report: Report | undefined) => useOverlays.setState({ report });
