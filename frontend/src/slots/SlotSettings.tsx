import { Checkbox, Select, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { FormField } from "../api/types";
import { isSet } from "../draft/objects";
import { changeType, typeAllows } from "../draft/slots";
import { bindFlag, bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { NameInput, type Naming } from "../inspector/NameInput";
import { OptionalScript } from "../inspector/ScriptChoice";
import { ValidatorToggle } from "../inspector/ScriptSlot";
import { useBot } from "../workspace/context";
import { Choices } from "./Choices";
import { Limits } from "./Limits";
import { Mappings } from "./Mappings";

interface Props extends Naming {
  of: Editing<FormField>;
  /** The fields before this one. A slot of the bot has none, nor the settings that need a form. */
  earlier?: string[];
}

export function SlotSettings({ of, earlier, ...naming }: Props) {
  const { catalog } = useBot();
  const slot = of.value;
  // A setting that an imported field should not have shows too, so that it can be removed.
  const offers = (key: keyof FormField) => typeAllows(catalog, slot, key) || isSet(slot[key]);
  const text = (key: "label" | "ask" | "description" | "when" | "why") => ({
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
      <Textarea {...text("ask")} />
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
        <Fold title={t("field.asking")} of={of} keys={["why", "sensitive", "ask_script"]}>
          <Textarea {...text("why")} />
          <Checkbox
            label={t("field.sensitive")}
            description={t("field.sensitiveHint")}
            {...bindFlag(of, "sensitive")}
          />
          <OptionalScript label={t("field.askScript")} of={of} at="ask_script" kind="action" purpose="ask" />
        </Fold>
        <Mappings of={of} />
      </div>
    </>
  );
}
