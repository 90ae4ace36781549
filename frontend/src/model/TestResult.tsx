import { Text } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { Notice } from "../ui/Notice";

export function TestResult({ result }: { result: Schemas["ModelTest"] }) {
  if (result.error) return <Notice tone="error">{result.error}</Notice>;
  if (result.reply === null) return <Notice>{t("model.listed", { count: result.models.length })}</Notice>;
  return (
    <Notice tone="success">
      <Text inherit fw={600}>
        {t("model.replied", { milliseconds: result.milliseconds ?? 0 })}
      </Text>
      <Text component="q" display="block" inherit my={4}>
        {result.reply}
      </Text>
      {result.calls_tools !== null && t(result.calls_tools ? "model.callsTools" : "model.callsNoTools")}
    </Notice>
  );
}
