/** Keeps each tab's unsaved edits in the browser's storage, from where the next tab to open the bot sends them. */
import { editsOf } from "../draft/files";
import type { DraftServer, DraftStore, Unsaved } from "../draft/store";

type Entry = ReturnType<DraftStore["unsaved"]>;

export interface Leftover {
  key: string;
  edits: Unsaved[];
  botCreatedAt: string;
}

/** One author's, for one bot. */
export function journalOf(author: string, bot: string) {
  const prefix = `unsaved/${JSON.stringify([bot, author])}/`;
  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

  /** Returns whether it found room. */
  function write(entry: Entry): boolean {
    // First, since an older entry would bring back an older text if this one finds no room.
    localStorage.removeItem(prefix + entry.tab);
    try {
      if (entry.edits.length) localStorage.setItem(prefix + entry.tab, JSON.stringify(entry));
      return true;
    } catch {
      return false;
    }
  }

  /** Sends each entry in the name of its tab, which is harmless if that tab is still open or has saved it since. */
  async function replay(server: DraftServer): Promise<Leftover[]> {
    const leftovers = [];
    for (const key of keys()) {
      const text = localStorage.getItem(key);
      if (!text) continue;
      const { edits, ...sender } = JSON.parse(text) as Entry;
      const answer = await server.save({ ...editsOf(edits), ...sender, autosave: true }).catch(() => undefined);
      const left = edits.filter(({ path }) => answer?.versions[path] === undefined);
      if (left.length) leftovers.push({ key, edits: left, botCreatedAt: sender.bot_created_at });
      else if (localStorage.getItem(key) === text) localStorage.removeItem(key);
    }
    return leftovers;
  }

  /** Notes every change of the draft from now on. It also takes on the leftovers, one for each file. */
  function follow(draft: DraftStore, leftovers: Leftover[]) {
    const stop = draft.subscribe((state, previous) => {
      const { files, saved, inDoubt } = previous;
      if (state.files === files && state.saved === saved && state.inDoubt === inDoubt) return;
      const keptInBrowser = write(draft.unsaved());
      if (keptInBrowser !== state.keptInBrowser) draft.setState({ keptInBrowser });
    });
    for (const { key, edits, botCreatedAt } of leftovers) {
      if (draft.unsaved().edits.some(({ path }) => edits.some((edit) => edit.path === path))) continue;
      draft.adopt(edits, botCreatedAt);
      if (draft.getState().keptInBrowser) localStorage.removeItem(key);
    }
    return stop;
  }

  return {
    replay,
    follow,
    clear: () => keys().forEach((key) => localStorage.removeItem(key)),
  };
}
