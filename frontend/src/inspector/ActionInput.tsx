import { Autocomplete, type AutocompleteProps } from "@mantine/core";
import type { Files } from "../draft/files";
import { allForms, allNodes, allSlots } from "../draft/references";
import { bindText, type KeyOf } from "./bind";
import type { Editing } from "./editing";
import { useHasServer, useNames } from "./useNames";

/** Only the server knows its actions, so those that the bot names already are offered. */
function actionNames(files: Files) {
  const names = [
    ...allNodes(files).map((node) => node.type === "server_action" && node.action),
    ...allForms(files).map((form) => form.validation_action),
    ...allSlots(files).flatMap((slot) => [slot.ask_action, ...(slot.mappings ?? []).map(({ action }) => action)]),
  ];
  return [...new Set(names.flatMap((name) => name || []))];
}

interface Props<Part> extends Pick<AutocompleteProps, "label" | "description"> {
  of: Editing<Part>;
  at: KeyOf<Part, string>;
  empty?: "";
}

/** An action of the action server. Without a server, it shows only while it names one. */
export function ActionInput<Part>({ of, at, empty, ...props }: Props<Part>) {
  const [hasServer, names] = [useHasServer(), useNames(actionNames)];
  const input = bindText(of, at);
  if (!hasServer && !input.value && empty === undefined) return null;
  return (
    <Autocomplete
      className="mono"
      {...props}
      {...input}
      data={names.filter((name) => name !== input.value)}
      onChange={(name) => of.set({ [at]: name || empty } as Partial<Part>)}
    />
  );
}
