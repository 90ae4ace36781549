import { Select, Textarea } from "@mantine/core";
import { t } from "i18next";
import type { FormNode } from "../api/types";
import { switched } from "../draft/scripts";
import { NoModelNotice } from "../model/ConnectLink";
import { useDraft } from "../workspace/context";
import { FieldList } from "./FieldList";
import { LlmSettings } from "./LlmSettings";
import { ScriptToggle } from "./ScriptSlot";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";

export function FormSettings(props: NodeProps<FormNode>) {
  const editing = useEditing(props);
  const { node, edit, set, errorAt } = editing;
  const ofBot = useDraft((state) => state.files.settings.understanding ?? "auto");
  return (
    <>
      <FieldList {...editing} />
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
          value={node.prompt ?? ""}
          error={errorAt("prompt")}
          onChange={(event) => set({ prompt: event.target.value || undefined })}
        />
      </Section>
      <LlmSettings {...props} />
      <Section title={t("form.validation")} hint={t("form.validationHint")}>
        <ScriptToggle
          label={t("form.validationActive")}
          setting={node.validator}
          onToggle={(active) =>
            edit(
              (form, create) =>
                (form.validator = switched(form.validator, active, () => create("form_validator", node.id))),
            )
          }
          onReplace={() =>
            edit((form, create) => (form.validator = { ...form.validator, script: create("form_validator", node.id) }))
          }
        />
      </Section>
    </>
  );
}
