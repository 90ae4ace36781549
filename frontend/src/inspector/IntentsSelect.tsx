import { MultiSelect, type MultiSelectProps } from "@mantine/core";
import { t } from "i18next";
import { bindNames, type KeyOf } from "./bind";
import type { Editing } from "./editing";
import { useIntentNames } from "./useNames";

interface Props<Part> extends Pick<MultiSelectProps, "label" | "description"> {
  of: Editing<Part>;
  list: KeyOf<Part, string[]>;
  except?: string;
}

export function IntentsSelect<Part>({ of, list, except, ...props }: Props<Part>) {
  const intents = useIntentNames().filter((name) => name !== except);
  return (
    <MultiSelect
      searchable
      nothingFoundMessage={t("inspector.noIntents")}
      {...props}
      {...bindNames(of, list, intents)}
    />
  );
}
