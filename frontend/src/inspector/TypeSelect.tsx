import { Select } from "@mantine/core";
import { t } from "i18next";
import type { FieldType } from "../api/types";
import { useBot } from "../workspace/context";
import { bindName } from "./bind";
import type { Editing } from "./editing";

interface Props {
  of: Editing<{ name: string; type?: FieldType | null }>;
  none: string;
  among: "field_types" | "entity_types";
}

/** A type that may be left out; `none` says what that means. */
export function TypeSelect({ of, none, among }: Props) {
  const labelOf = (type: string) => t(`fieldTypes.${type as FieldType}`);
  return <Select label={t("field.type")} {...bindName(of, "type", useBot().catalog[among], { none, labelOf })} />;
}
