import { SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { bindText } from "./bind";
import type { Editing } from "./editing";
import { TypeSelect } from "./TypeSelect";

/** A named value, as a slot to set or a key of a request's body. */
export function ValueInputs({ of }: { of: Editing<Schemas["Value"]> }) {
  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        <TextInput className="mono" label={t("field.name")} {...bindText(of, "name", "")} />
        <TypeSelect of={of} among="field_types" none={t("value.asItIs")} />
      </SimpleGrid>
      <Textarea label={t("value.value")} placeholder={t("value.hint")} {...bindText(of, "value")} />
    </>
  );
}
