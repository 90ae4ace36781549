import { Text } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { Notice } from "../ui/Notice";
import { neededChanges, type Settings } from "./connections";

export function TestResult({ result, of }: { result: Schemas["ModelTest"]; of: Settings }) {
  if (result.error) return <Notice tone="error">{result.error}</Notice>;
  if (result.reply === null) return <Notice>{t("model.listed", { count: result.models.length })}</Notice>;
  const needed = neededChanges(of, result);
  const findings = [
    needed.functions ? t("model.needsSchema") : t(`model.calls.${result.functions ?? "none"}`),
    needed.starts_in_reasoning && t("model.needsHoldingBack"),
  ];
  return (
    <Notice tone={result.functions && !Object.keys(needed).length ? "success" : "info"}>
      <Text inherit fw={600}>
        {t("model.replied", { milliseconds: result.milliseconds ?? 0 })}
      </Text>
      <Text component="q" display="block" inherit my={4}>
        {result.reply}
      </Text>
      {findings.filter(Boolean).join(" ")}
    </Notice>
  );
}
