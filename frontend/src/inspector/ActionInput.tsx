import { Autocomplete, type AutocompleteProps } from "@mantine/core";
import { actionNames } from "../draft/references";
import { bindText, type KeyOf } from "./bind";
import type { Editing } from "./editing";
import { useHasServer, useNames } from "./useNames";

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
