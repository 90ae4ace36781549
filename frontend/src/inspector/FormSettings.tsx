import { Checkbox, NumberInput, Select, SimpleGrid, Textarea } from "@mantine/core";
import { t } from "i18next";
import type { FormNode } from "../api/types";
import { NoModelNotice } from "../model/ConnectLink";
import { useDraft } from "../workspace/context";
import { useBot } from "../workspace/context";
import { ActionInput } from "./ActionInput";
import { bindFlag, bindNumber, bindText } from "./bind";
import { FieldList } from "./FieldList";
import { Fold } from "./Fold";
import { IntentsSelect } from "./IntentsSelect";
import { LlmSettings } from "./LlmSettings";
import { NextSelect } from "./NextSelect";
import { OptionalScript } from "./ScriptChoice";
import { ValidatorToggle } from "./ScriptSlot";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function FormSettings(props: NodeProps<FormNode>) {
  const { catalog } = useBot();
  const editing = useEditing(props);
  const { value: node, set } = editing;
  const ofBot = useDraft((state) => state.files.settings.understanding ?? "auto");
  const flag = (key: "follows_mappings" | "keeps_answers" | "closes_other_forms") => (
    <Checkbox label={t(`form.${key}`)} description={t(`form.${key}Hint`)} {...bindFlag(editing, key)} />
  );
  return (
    <>
      <FieldList {...props} />
      <Section>
        <Checkbox label={t("form.confirm")} {...bindFlag(editing, "confirm")} />
        <div>
          <Fold title={t("form.givingUp")} of={editing} keys={["max_attempts", "on_give_up"]}>
            <SimpleGrid cols={2} spacing="xs">
              <NumberInput
                label={t("form.maxAttempts")}
                description={t("form.maxAttemptsHint")}
                placeholder={String(catalog.defaults.max_attempts)}
                {...bindNumber(editing, "max_attempts", "whole")}
              />
              <NextSelect
                label={t("exits.on_give_up")}
                none={t("inspector.errorFlow")}
                from={props}
                of={editing}
                at="on_give_up"
              />
            </SimpleGrid>
          </Fold>
          <Fold
            title={t("form.filling")}
            of={editing}
            keys={["ignored_intents", "required_fields_script", "follows_mappings"]}
          >
            {flag("follows_mappings")}
            <IntentsSelect
              label={t("form.ignoredIntents")}
              description={t("form.ignoredIntentsHint")}
              of={editing}
              list="ignored_intents"
            />
            <OptionalScript
              label={t("form.requiredScript")}
              of={editing}
              at="required_fields_script"
              kind="required_fields"
            />
          </Fold>
          <Fold title={t("form.leaving")} of={editing} keys={["keeps_answers", "closes_other_forms"]}>
            {flag("keeps_answers")}
            {flag("closes_other_forms")}
          </Fold>
        </div>
      </Section>
      <Section>
        <Select
          label={t("settings.understanding")}
          data={[
            { value: "bot", label: t("form.likeBot", { value: t(`understanding.${ofBot}`) }) },
            { value: "auto", label: t("understanding.auto") },
            { value: "rules", label: t("understanding.rules") },
          ]}
          value={node.understanding ?? "bot"}
          onChange={(value) => set({ understanding: value === "bot" ? undefined : value })}
        />
        {(node.understanding ?? ofBot) === "auto" && <NoModelNotice>{t("form.noModel")}</NoModelNotice>}
        <Textarea
          label={t("response.prompt")}
          placeholder={t("form.promptHint")}
          minRows={2}
          {...bindText(editing, "prompt")}
        />
      </Section>
      <LlmSettings {...props} />
      <Section at={["validator"]} title={t("form.validation")} hint={t("form.validationHint")}>
        <ValidatorToggle label={t("form.validationActive")} of={editing} kind="form_validator" />
        <ActionInput
          label={t("actionServer.validation")}
          description={t("actionServer.validationHint")}
          of={editing}
          at="validation_action"
        />
      </Section>
    </>
  );
}
