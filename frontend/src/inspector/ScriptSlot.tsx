import { Stack, Switch } from "@mantine/core";
import { useRef, type PropsWithChildren } from "react";
import { flushSync } from "react-dom";
import type { ScriptSwitch } from "../api/types";
import { own } from "../draft/objects";
import { switched, type ScriptKind } from "../draft/scripts";
import { isOn } from "../draft/scriptUses";
import { InlineScript } from "../scripts/InlineScript";
import { MissingScript } from "../scripts/MissingScript";
import { useDraft } from "../workspace/context";
import type { Editing } from "./editing";

const useScriptExists = (script: string | undefined) =>
  useDraft((state) => script !== undefined && own(state.files.scripts, script) !== undefined);

/** The code of a script that a node names, or a way to replace it if it was deleted. */
export function ScriptSlot({ script, onReplace }: { script: string; onReplace: () => void }) {
  return useScriptExists(script) ? (
    <InlineScript script={script} />
  ) : (
    <MissingScript script={script} onReplace={onReplace} />
  );
}

interface ToggleProps {
  label: string;
  setting: ScriptSwitch | null | undefined;
  onToggle: (active: boolean) => void;
  onReplace: () => void;
}

/** A script's switch. While it is on, the children and the code show below it. */
export function ScriptToggle({ label, setting, onToggle, onReplace, children }: PropsWithChildren<ToggleProps>) {
  const exists = useScriptExists(setting?.script);
  const on = isOn(setting);
  const frame = useRef<HTMLDivElement>(null);

  // The switch is often the last thing in view, and the editor would appear out of sight.
  function toggle(active: boolean) {
    flushSync(() => onToggle(active));
    frame.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Stack ref={frame} gap="sm" style={{ scrollMargin: 16 }}>
      <Switch label={label} checked={on} onChange={(event) => toggle(event.target.checked)} />
      {on && children}
      {setting && (on || !exists) && <ScriptSlot script={setting.script} onReplace={onReplace} />}
    </Stack>
  );
}

interface ValidatorProps<Part> {
  label: string;
  of: Editing<Part>;
  kind: ScriptKind;
}

export function ValidatorToggle<Part extends { validator?: ScriptSwitch | null }>({
  label,
  of,
  kind,
}: ValidatorProps<Part>) {
  return (
    <ScriptToggle
      label={label}
      setting={of.value.validator}
      onToggle={(active) =>
        of.edit((part, create) => (part.validator = switched(part.validator, active, () => create(kind))))
      }
      onReplace={() => of.edit((part, create) => (part.validator = { ...part.validator, script: create(kind) }))}
    />
  );
}
