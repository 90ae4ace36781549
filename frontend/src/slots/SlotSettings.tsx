import { Checkbox, Select, SimpleGrid, Text, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { FormField, Slot } from "../api/types";
import { isSet, own } from "../draft/objects";
import { changeType, typeAllows } from "../draft/slots";
import { ActionInput } from "../inspector/ActionInput";
import { bindFlag, bindName, bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { NameInput, type Naming } from "../inspector/NameInput";
import { OptionalScript } from "../inspector/ScriptChoice";
import { ValidatorToggle } from "../inspector/ScriptSlot";
import { useResponseNames } from "../inspector/useNames";
import { useBot, useDraft } from "../workspace/context";
import { Choices } from "./Choices";
import { Limits } from "./Limits";
import { Mappings } from "./Mappings";
import { Question } from "./Question";

interface Props extends Naming {
  of: Editing<FormField & Slot>;
  /** The fields before this one. A slot of the bot has none, nor the settings that need a form. */
  earlier?: string[];
}

export function SlotSettings({ of, earlier, ...naming }: Props) {
  const { catalog } = useBot();
  const slot = of.value;
  const responses = useResponseNames();
  const atServer = useDraft(({ files }) => own(files.settings.action_server?.slot_names ?? {}, slot.name));
  // A setting that an imported field should not have shows too, so that it can be removed.
  const offers = (key: keyof FormField) => typeAllows(catalog, slot, key) || isSet(slot[key]);
  const text = (key: "label" | "description" | "when" | "why" | "initial") => ({
    label: t(`field.${key}`),
    placeholder: t(`field.${key}Hint`),
    ...bindText(of, key),
  });

  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        <NameInput of={of} {...naming} />
        <Select
          label={t("field.type")}
          data={catalog.field_types.map((value) => ({ value, label: t(`fieldTypes.${value}`) }))}
          value={slot.type ?? "text"}
          onChange={(type) => of.edit((target) => changeType(target, type ?? "text", catalog))}
        />
      </SimpleGrid>
      {atServer && (
        <Text size="xs" c="dimmed">
          {t("actionServer.knownAs", { name: atServer })}
        </Text>
      )}
      <Question of={of} />
      {(offers("choices") || offers("choices_from")) && <Choices of={of} earlier={earlier} />}
      <TextInput {...text("label")} />
      <Textarea {...text("description")} />
      {earlier && (
        <>
          <TextInput className="mono" {...text("when")} />
          <Checkbox label={t("field.required")} {...bindFlag(of, "required", true)} />
          <Checkbox label={t("field.prefill")} {...bindFlag(of, "prefill")} />
        </>
      )}
      <ValidatorToggle label={t("field.validationActive")} of={of} kind="field_validator" />
      <div>
        <Limits of={of} offers={offers} />
        <Fold title={t("field.asking")} of={of} keys={["why", "sensitive", "ask_script", "ask_response", "ask_action"]}>
          <Textarea {...text("why")} />
          <Checkbox
            label={t("field.sensitive")}
            description={t("field.sensitiveHint")}
            {...bindFlag(of, "sensitive")}
          />
          {(responses.length > 0 || slot.ask_response) && (
            <Select
              label={t("field.askResponse")}
              {...bindName(of, "ask_response", responses, { none: t("common.none") })}
            />
          )}
          <ActionInput label={t("field.askAction")} of={of} at="ask_action" />
          <OptionalScript label={t("field.askScript")} of={of} at="ask_script" kind="action" purpose="ask" />
        </Fold>
        <Mappings of={of} />
        <Fold title={t("value.value")} of={of} keys={["as_given", "initial"]}>
          <Checkbox label={t("field.asGiven")} description={t("field.asGivenHint")} {...bindFlag(of, "as_given")} />
          {!earlier && <TextInput className="mono" {...text("initial")} />}
        </Fold>
      </div>
    </>
  );
}
