import { t } from "i18next";
import type { ActionNode, Schemas } from "../api/types";
import { ActionInput } from "./ActionInput";
import { LlmSettings } from "./LlmSettings";
import { ScriptChoice } from "./ScriptChoice";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function ActionSettings(props: NodeProps<ActionNode>) {
  return (
    <>
      <Section title={t("scripts.script")} hint={t("action.hint")}>
        <ScriptChoice of={useEditing(props)} at="script" kind="action" />
      </Section>
      <LlmSettings {...props} hint={t("action.llmHint")} />
    </>
  );
}

export function ServerActionSettings(props: NodeProps<Schemas["ServerActionNode"]>) {
  const words = { label: t("actionServer.action"), description: t("actionServer.actionHint") };
  return (
    <Section>
      <ActionInput {...words} of={useEditing(props)} at="action" empty="" />
    </Section>
  );
}
