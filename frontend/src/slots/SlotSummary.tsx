import { IconCode, IconLock } from "@tabler/icons-react";
import { t } from "i18next";
import type { FormField } from "../api/types";
import { isOn, scriptsOfSlot } from "../draft/scriptUses";

export function SlotSummary({ slot }: { slot: FormField }) {
  return (
    <>
      <small>
        {t(`fieldTypes.${slot.type ?? "text"}`)}
        {slot.required === false && ` · ${t("field.optional")}`}
      </small>
      {slot.sensitive && (
        <IconLock size={14} color="var(--mantine-color-dimmed)" role="img" aria-label={t("field.sensitive")} />
      )}
      {scriptsOfSlot(slot).length > 0 && (
        <IconCode
          size={14}
          color="var(--mantine-color-anchor)"
          role="img"
          aria-label={t(`canvas.scripts.${isOn(slot.validator) ? "fieldValidator" : "hook"}`)}
        />
      )}
    </>
  );
}
