import { NumberInput, Select, SimpleGrid, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { FormField } from "../api/types";
import { own } from "../draft/objects";
import { bindName, bindNumber, bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";

const LIMITS = ["min", "max", "min_length", "max_length", "pattern", "only"] as const;
type Limit = (typeof LIMITS)[number];

export function Limits({ of, offers }: { of: Editing<FormField>; offers: (key: Limit) => boolean }) {
  const keys = LIMITS.filter(offers);
  if (!keys.length) return null;

  function input(key: Limit) {
    const label = t(`limits.${key}`);
    switch (key) {
      case "min":
      case "max": {
        const example = own<string>(t("limits.examples", { returnObjects: true }), of.value.type ?? "text");
        return <TextInput key={key} className="mono" label={label} placeholder={example} {...bindText(of, key)} />;
      }
      case "min_length":
      case "max_length":
        return <NumberInput key={key} label={label} {...bindNumber(of, key, "whole")} />;
      case "pattern":
        return (
          <TextInput
            key={key}
            className="mono"
            style={{ gridColumn: "1 / -1" }}
            label={label}
            description={t("limits.patternHint")}
            {...bindText(of, key)}
          />
        );
      case "only": {
        const times: Record<string, string> = t("limits.times", { returnObjects: true });
        const labels = { none: t("limits.anyTime"), labelOf: (name: string) => times[name] ?? name };
        return <Select key={key} label={label} {...bindName(of, key, Object.keys(times), labels)} />;
      }
    }
  }

  return (
    <Fold title={t("limits.title")} of={of} keys={keys}>
      <SimpleGrid cols={2} spacing="xs">
        {keys.map(input)}
      </SimpleGrid>
    </Fold>
  );
}
