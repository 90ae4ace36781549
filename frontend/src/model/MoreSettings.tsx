/** The settings of a connection that most authors leave alone. */
import { NumberInput, Select, SimpleGrid, Switch } from "@mantine/core";
import { t } from "i18next";
import { optionsOf } from "../inspector/bind";
import type { Settings, Status } from "./connections";

interface Props {
  status: Status;
  settings: Settings;
  set: (changes: Partial<Settings>) => void;
}

export function FailureInputs({ status, settings, set }: Props) {
  const others = status.connections.map(({ name }) => name).filter((name) => name !== settings.name);
  return (
    <SimpleGrid cols={2} spacing="sm">
      <Select
        label={t("model.fallback")}
        description={t("model.fallbackHint")}
        data={[{ value: "", label: t("model.noFallback") }, ...others]}
        value={settings.fallback ?? ""}
        onChange={(name) => set({ fallback: name || null })}
      />
      <NumberInput
        label={t("model.deadline")}
        description={t("model.deadlineHint")}
        placeholder={String(status.default_deadline)}
        allowDecimal={false}
        defaultValue={settings.deadline}
        onChange={(typed) => set({ deadline: typed === "" ? status.default_deadline : Number(typed) })}
      />
    </SimpleGrid>
  );
}

export function ModelInputs({ status, settings, set }: Props) {
  const assumed = status.presets.find(({ provider }) => provider === settings.provider)?.context_size;
  return (
    <>
      <SimpleGrid cols={2} spacing="sm">
        <Select
          label={t("model.functions")}
          description={t("model.functionsHint")}
          data={optionsOf(t("model.ways", { returnObjects: true }))}
          value={settings.functions}
          onChange={(functions) => functions && set({ functions })}
        />
        <NumberInput
          label={t("model.context")}
          description={t("model.contextHint")}
          placeholder={assumed?.toString() ?? t("model.contextUnknown")}
          allowDecimal={false}
          value={settings.context_size ?? ""}
          onChange={(typed) => set({ context_size: typed === "" ? null : Number(typed) })}
        />
      </SimpleGrid>
      <Switch
        label={t("model.startsInReasoning")}
        description={t("model.startsInReasoningHint")}
        checked={settings.starts_in_reasoning}
        onChange={({ target }) => set({ starts_in_reasoning: target.checked })}
      />
    </>
  );
}
