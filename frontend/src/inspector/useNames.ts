import { useShallow } from "zustand/shallow";
import type { Files } from "../draft/files";
import { intentNames } from "../draft/references";
import { useDraft } from "../workspace/context";

/** What a select offers. It is drawn again only when the names change. */
export const useNames = (namesIn: (files: Files) => string[]) =>
  useDraft(useShallow((state) => namesIn(state.files).toSorted()));

export const useFlowNames = () => useNames((files) => Object.keys(files.flows));
export const useIntentNames = () => useNames(intentNames);
export const useResponseNames = () => useNames(({ settings }) => (settings.responses ?? []).map(({ name }) => name));

export const useHasServer = () => useDraft((state) => !!state.files.settings.action_server);
