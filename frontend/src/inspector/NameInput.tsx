import { TextInput } from "@mantine/core";
import { t } from "i18next";
import { useRef } from "react";
import type { Files } from "../draft/files";
import type { Editing } from "./editing";

export interface Naming {
  /** All names in the list, this one included. */
  names: string[];
  follow?: (files: Files, from: string, to: string) => void;
}

/** The name of a list's item. What refers to it follows as it is typed, past any name that is empty or taken. */
export function NameInput<Part extends { name: string }>({ of, names, follow }: Naming & { of: Editing<Part> }) {
  const { name } = of.value;
  const lastUsable = useRef<string>(undefined);

  function rename(to: string) {
    if (name && names.filter((other) => other === name).length === 1) lastUsable.current = name;
    const from = lastUsable.current;
    of.edit((part, _, files) => {
      part.name = to;
      if (from && to && !names.includes(to)) follow?.(files, from, to);
    }, "name");
  }

  return (
    <TextInput
      className="mono"
      label={t("field.name")}
      value={name}
      error={of.errorAt("name")}
      onChange={(event) => rename(event.target.value)}
    />
  );
}
