import { t } from "i18next";
import type { Files } from "../draft/files";
import { useBot } from "../workspace/context";
import type { Editing } from "./editing";
import { IdInput } from "./IdInput";
import { rename, type Renamed } from "./renaming";
import { markAt } from "./seeking";

export interface Naming {
  /** All names in the list, this one included. */
  names: string[];
  /** Updates the settings that hold nothing but the name. */
  follow?: (files: Files, from: string, to: string) => void;
  /** What it is, if texts and scripts can refer to it. */
  renames?: Renamed;
}

/** The name of a list's item. */
export function NameInput<Part extends { name: string }>({
  of,
  names,
  follow,
  renames,
}: Naming & { of: Editing<Part> }) {
  const bot = useBot();
  const { name } = of.value;

  function onRename(to: string) {
    const edit = () =>
      of.edit((part, _, files) => {
        part.name = to;
        if (name) follow?.(files, name, to);
      });
    if (renames) rename(bot, renames, name, to, edit);
    else edit();
  }

  function faultOf(wanted: string) {
    if (!wanted) return t("report.nameEmpty");
    return names.includes(wanted) ? t("common.nameTaken") : undefined;
  }

  return (
    <IdInput
      label={t("field.name")}
      id={name}
      error={of.errorAt("name")}
      faultOf={faultOf}
      onRename={onRename}
      {...markAt([...of.location, "name"])}
    />
  );
}
