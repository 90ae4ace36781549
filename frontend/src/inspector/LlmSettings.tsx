import { Input, SegmentedControl, Switch, Text } from "@mantine/core";
import { t } from "i18next";
import type { LlmNode } from "../api/types";
import { changeMode, switched } from "../draft/scripts";
import { isOn } from "../draft/scriptUses";
import { AgentToggle } from "../scripts/AgentToggle";
import { useBot, useDraft } from "../workspace/context";
import { within } from "./editing";
import { ModelChoice } from "./ModelChoice";
import { ScriptToggle } from "./ScriptSlot";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function LlmSettings({ hint, ...props }: NodeProps<LlmNode> & { hint?: string }) {
  const editing = useEditing(props);
  const { value: node, edit, errorAt } = editing;
  const modes = useBot().catalog.modes[node.type] ?? [];
  const agentIsOn = useDraft((state) => isOn(state.files.settings.post_processing_agent));
  const streaming = !agentIsOn && (node.llm?.streaming ?? true);
  const mode = node.post_processing?.mode ?? "default";
  const modeError = errorAt("post_processing", "mode");

  return (
    <Section title={t("llm.title")} hint={hint}>
      <ModelChoice of={within(editing, ["llm"], node.llm ?? {})} />
      <Switch
        label={t("llm.streaming")}
        checked={streaming}
        disabled={agentIsOn}
        onChange={({ target: { checked } }) => edit((target) => (target.llm = { ...target.llm, streaming: checked }))}
      />
      <ScriptToggle
        label={t("llm.postProcessing")}
        setting={node.post_processing}
        onToggle={(active) =>
          edit(
            (target, create) =>
              (target.post_processing = switched(target.post_processing, active, () => create("default"))),
          )
        }
        onReplace={() =>
          edit((target, create) => (target.post_processing = { ...target.post_processing, script: create(mode) }))
        }
      >
        {streaming && (modes.length > 1 || modeError) && (
          <Input.Wrapper
            size="xs"
            description={t(`llm.modeHints.${mode}`)}
            inputWrapperOrder={["input", "description"]}
          >
            <SegmentedControl
              fullWidth
              mb={6}
              aria-label={t("llm.mode")}
              data={modes.map((value) => ({ value, label: t(`llm.modes.${value}`) }))}
              value={mode}
              onChange={(chosen) => edit((target, create) => changeMode(target, chosen, create))}
            />
          </Input.Wrapper>
        )}
        {!streaming && mode !== "default" && (
          <Text size="xs" c="dimmed">
            {t("llm.notStreaming", { mode: t(`llm.modes.${mode}`) })}
          </Text>
        )}
      </ScriptToggle>
      {modeError && <Input.Error>{modeError}</Input.Error>}
      <AgentToggle />
    </Section>
  );
}
