import { Select } from "@mantine/core";
import { t } from "i18next";
import type { FieldType } from "../api/types";
import { useBot } from "../workspace/context";
import { bindName } from "./bind";
import type { Editing } from "./editing";

/** A type that may be left out; `none` says what that means. */
export function TypeSelect({ of, none }: { of: Editing<{ name: string; type?: FieldType | null }>; none: string }) {
  const labelOf = (type: string) => t(`fieldTypes.${type as FieldType}`);
  return <Select label={t("field.type")} {...bindName(of, "type", useBot().catalog.field_types, { none, labelOf })} />;
}
