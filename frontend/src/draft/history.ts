/** Undo and redo over snapshots, which are cheap because they share all that did not change. */
import { changedFiles, type Files } from "./files";

const MAX_STEPS = 200;
const PAUSE_THAT_ENDS_A_STEP_MS = 1000;

export interface Timeline {
  files: Files;
  past: Files[];
  future: Files[];
  lastEdit: { group: string | undefined; at: number } | null;
}

export const startTimeline = (files: Files): Timeline => ({ files, past: [], future: [], lastEdit: null });

/** Edits of one group that follow each other closely, such as keystrokes, make one step. */
export function record(
  { files, past, lastEdit }: Timeline,
  edited: Files,
  group: string | undefined,
  at: number,
): Timeline {
  const continues = group !== undefined && lastEdit?.group === group && at - lastEdit.at < PAUSE_THAT_ENDS_A_STEP_MS;
  return {
    files: edited,
    past: continues ? past : [...past, files].slice(-MAX_STEPS),
    future: [],
    lastEdit: { group, at },
  };
}

export function undo(timeline: Timeline): Timeline {
  const files = timeline.past.at(-1);
  if (!files) return timeline;
  return { files, past: timeline.past.slice(0, -1), future: [timeline.files, ...timeline.future], lastEdit: null };
}

export function redo(timeline: Timeline): Timeline {
  const [files, ...future] = timeline.future;
  if (!files) return timeline;
  return { files, past: [...timeline.past, timeline.files], future, lastEdit: null };
}

/** Applies a change to all snapshots, and drops the steps that it leaves without effect. */
export function inEveryStep({ files, past, future }: Timeline, change: (files: Files) => Files): Timeline {
  const present = change(files);
  const distinct = (steps: Files[]) =>
    steps.map(change).filter((step, index, all) => changedFiles(all[index - 1] ?? present, step).length > 0);
  return { files: present, past: distinct(past.toReversed()).reverse(), future: distinct(future), lastEdit: null };
}
