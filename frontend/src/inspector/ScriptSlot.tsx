import { Button, Switch } from "@mantine/core";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import type { ScriptSwitch } from "../api/types";
import { isOn } from "../draft/nodes";
import { own } from "../draft/objects";
import { InlineScript } from "../scripts/InlineScript";
import { Notice } from "../ui/Notice";
import { useDraft } from "../workspace/context";

const useScriptExists = (script: string | undefined) =>
  useDraft((state) => script !== undefined && own(state.files.scripts, script) !== undefined);

/** The code of a script that a node names, or a way to replace it if it was deleted. */
export function ScriptSlot({ script, onReplace }: { script: string; onReplace: () => void }) {
  if (useScriptExists(script)) return <InlineScript script={script} />;
  return (
    <Notice tone="error">
      {t("scripts.missing", { script })}
      <Button display="block" mt={4} size="compact-xs" variant="default" onClick={onReplace}>
        {t("scripts.recreate")}
      </Button>
    </Notice>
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
  return (
    <>
      <Switch label={label} checked={on} onChange={(event) => onToggle(event.target.checked)} />
      {on && children}
      {setting && (on || !exists) && <ScriptSlot script={setting.script} onReplace={onReplace} />}
    </>
  );
}
