import { Button } from "@mantine/core";
import { t } from "i18next";
import { Notice } from "../ui/Notice";

export function MissingScript({ script, onReplace }: { script: string; onReplace: () => void }) {
  return (
    <Notice tone="error">
      {t("scripts.missing", { script })}
      <Button display="block" mt={4} size="compact-xs" variant="default" onClick={onReplace}>
        {t("scripts.recreate")}
      </Button>
    </Notice>
  );
}
