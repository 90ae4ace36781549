/** A draft with all that keeps its edits from being lost. */
import { editsOf } from "../draft/files";
import { isDirty } from "../draft/state";
import { createDraftStore } from "../draft/store";
import { may } from "../team/roles";
import { randomId } from "../ui/randomId";
import { autosave } from "./autosave";
import { draftServer } from "./draftServer";
import { journalOf } from "./journal";

export async function openDraft(author: string, bot: string) {
  const server = draftServer(bot);
  const journal = journalOf(author, bot);
  const mayEdit = () => may("author", bot);
  const leftovers = mayEdit() ? await journal.replay(server) : [];
  const draft = createDraftStore(await server.load(), server, randomId(), mayEdit);
  const stopSaving = autosave(draft);
  const stopNoting = journal.follow(draft, leftovers);

  const listening = new AbortController();
  const on = (type: string, listener: (event: Event) => unknown) => addEventListener(type, listener, listening);
  on("blur", draft.save);
  on("online", draft.save);
  on("pagehide", () => {
    const { edits, ...sender } = draft.unsaved();
    if (edits.length) server.saveOnLeaving({ ...editsOf(edits), ...sender, autosave: true });
  });
  on("beforeunload", (event) => {
    const state = draft.getState();
    const inTrouble = !!state.saveError || state.refused.length > 0 || !state.keptInBrowser;
    if (inTrouble && isDirty(state)) event.preventDefault();
  });

  function close() {
    stopSaving();
    stopNoting();
    listening.abort();
  }
  return { draft, close };
}
