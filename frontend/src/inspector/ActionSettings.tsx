import { Select } from "@mantine/core";
import { t } from "i18next";
import { useShallow } from "zustand/shallow";
import type { ActionNode } from "../api/types";
import { useDraft } from "../workspace/context";
import { ScriptSlot } from "./ScriptSlot";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function ActionSettings(props: NodeProps<ActionNode>) {
  const { node, edit, set } = useEditing(props);
  const scripts = useDraft(useShallow((state) => Object.keys(state.files.scripts).sort()));
  return (
    <Section title={t("scripts.script")} hint={t("action.hint")}>
      <Select
        className="mono"
        aria-label={t("action.file")}
        data={scripts}
        value={node.script}
        onChange={(script) => set({ script: script ?? node.script })}
      />
      <ScriptSlot
        script={node.script}
        onReplace={() => edit((action, create) => (action.script = create("action", node.id)))}
      />
    </Section>
  );
}
