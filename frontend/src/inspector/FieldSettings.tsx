import { Checkbox, Select, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { ChangeEvent } from "react";
import type { FormField, FormNode } from "../api/types";
import { assign } from "../draft/objects";
import { switched } from "../draft/scripts";
import { useBot } from "../workspace/context";
import { LinesInput } from "./LinesInput";
import { ScriptToggle } from "./ScriptSlot";
import type { Editing } from "./useEditing";

export function FieldSettings({
  node,
  edit,
  errorAt,
  field,
  index,
}: Editing<FormNode> & { field: FormField; index: number }) {
  const { catalog } = useBot();

  const set = (changes: Partial<FormField>) =>
    edit((form) => assign(form.fields?.[index] ?? {}, changes), `field ${index} ${Object.keys(changes).join()}`);

  const setValidator = (make: (create: () => string) => FormField["validator"]) =>
    edit((form, create) =>
      assign(form.fields?.[index] ?? {}, { validator: make(() => create("field_validator", node.id, field.name)) }),
    );

  const optionalText = (key: "label" | "ask" | "description" | "when") => ({
    label: t(`field.${key}`),
    placeholder: t(`field.${key}Hint`),
    value: field[key] ?? "",
    error: errorAt("fields", index, key),
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      set({ [key]: event.target.value || undefined }),
  });

  return (
    <Stack gap="sm" p="sm" pt={4}>
      <SimpleGrid cols={2} spacing="xs">
        <TextInput
          className="mono"
          label={t("field.name")}
          value={field.name}
          error={errorAt("fields", index, "name")}
          onChange={(event) => set({ name: event.target.value })}
        />
        <Select
          label={t("field.type")}
          data={catalog.field_types.map((value) => ({ value, label: t(`fieldTypes.${value}`) }))}
          value={field.type ?? "text"}
          onChange={(type) => set({ type: type ?? undefined })}
        />
      </SimpleGrid>
      <Textarea {...optionalText("ask")} />
      {(field.type === "choice" || field.type === "list" || !!field.choices?.length) && (
        <LinesInput
          label={t("field.choices")}
          placeholder={t("field.choicesHint")}
          minRows={2}
          lines={field.choices}
          error={errorAt("fields", index, "choices")}
          onChange={(choices) => set({ choices })}
        />
      )}
      <TextInput {...optionalText("label")} />
      <Textarea {...optionalText("description")} />
      <TextInput className="mono" {...optionalText("when")} />
      <Checkbox
        label={t("field.required")}
        checked={field.required ?? true}
        onChange={(event) => set({ required: event.target.checked ? undefined : false })}
      />
      <Checkbox
        label={t("field.prefill")}
        checked={field.prefill ?? false}
        onChange={(event) => set({ prefill: event.target.checked || undefined })}
      />
      <ScriptToggle
        label={t("field.validationActive")}
        setting={field.validator}
        onToggle={(active) => setValidator((create) => switched(field.validator, active, create))}
        onReplace={() => setValidator((create) => ({ ...field.validator, script: create() }))}
      />
    </Stack>
  );
}
