/** Saves a draft soon after each edit, and keeps trying while the server is away. */
import type { DraftStore } from "../draft/store";

const PAUSE_MS = 350;
const LONGEST_WAIT_MS = 2000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/** Returns the function that stops it. */
export function autosave(draft: DraftStore) {
  let timer: number | undefined;
  let deadline: number | undefined;
  let retryDelay = FIRST_RETRY_MS;

  function saveIn(delay: number) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      deadline = undefined;
      void draft.save();
    }, delay);
  }

  const unsubscribe = draft.subscribe((state, previous) => {
    if (state.files !== previous.files) {
      deadline ??= Date.now() + LONGEST_WAIT_MS;
      saveIn(Math.min(PAUSE_MS, deadline - Date.now()));
    } else if (previous.saving && !state.saving) {
      if (state.saveError) saveIn(retryDelay);
      retryDelay = state.saveError ? Math.min(retryDelay * 2, LONGEST_RETRY_MS) : FIRST_RETRY_MS;
    }
  });

  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}
