import { Select, Stack, Switch } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { assign } from "../draft/objects";
import type { ScriptKind } from "../draft/scripts";
import { bindName, type KeyOf } from "./bind";
import type { Editing } from "./editing";
import { ScriptSlot } from "./ScriptSlot";
import { useNames } from "./useNames";

interface Props<Part> {
  of: Editing<Part>;
  /** The key that holds the script's path. */
  at: KeyOf<Part, string>;
  kind: ScriptKind;
  /** Goes into the path of a new script. */
  purpose?: string;
}

const pathIn = <Part,>({ of, at }: Props<Part>) => of.value[at as keyof Part] as string | null | undefined;

const start = <Part extends object>({ of, at, kind, purpose = "" }: Props<Part>) =>
  of.edit((part, create) => assign<object>(part, { [at]: create(kind, purpose) }));

/** Picks one of the bot's scripts, and shows its code. */
export function ScriptChoice<Part extends object>(props: Props<Part>) {
  const scripts = useNames((files) => Object.keys(files.scripts));
  return (
    <>
      <Select
        className="mono"
        aria-label={t("action.file")}
        {...bindName(props.of, props.at, scripts)}
        error={undefined}
      />
      <ScriptSlot script={pathIn(props) ?? ""} onReplace={() => start(props)} />
    </>
  );
}

/** The same behind a switch. The model has no such script that is off, so switching back on restores it from here. */
export function OptionalScript<Part extends object>({ label, ...props }: Props<Part> & { label: string }) {
  const script = pathIn(props);
  const [remembered, setRemembered] = useState(script);
  const on = typeof script === "string";

  function toggle() {
    if (on) setRemembered(script);
    if (on || remembered) props.of.edit((part) => assign<object>(part, { [props.at]: on ? undefined : remembered }));
    else start(props);
  }

  return (
    <Stack gap="sm">
      <Switch label={label} checked={on} onChange={toggle} />
      {on && <ScriptChoice {...props} />}
    </Stack>
  );
}
