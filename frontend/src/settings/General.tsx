import { Checkbox, NumberInput, Select, SimpleGrid, Stack, Textarea, TextInput, Title } from "@mantine/core";
import { t } from "i18next";
import type { Settings } from "../api/types";
import { OVERRIDES, SPECIAL_FLOWS } from "../draft/flows";
import { own } from "../draft/objects";
import { bindFlag, bindNumber, type KeyOf } from "../inspector/bind";
import { within } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { markAt } from "../inspector/seeking";
import { useSettingsEditing } from "../inspector/useEditing";
import { useFlowNames } from "../inspector/useNames";
import { AgentToggle } from "../scripts/AgentToggle";
import { Sheet } from "../ui/Page";
import { useBot } from "../workspace/context";
import { ActionServer } from "./ActionServer";
import { Vocabulary } from "./Vocabulary";

type Key = Exclude<KeyOf<Settings, string>, "slot_validation_action">;

/** The part of JSON Schema that this page reads. */
type Properties = Partial<Record<Key, { default?: string | null; enum?: string[] }>>;

const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];
const NO_FLOW = "";
const VOCABULARY = ["intents", "entities", "slots"];

export function General() {
  const editing = useSettingsEditing((key) => !VOCABULARY.includes(key));
  const settings = editing.value;
  const session = within(editing, ["session"], settings.session ?? {});
  const flows = useFlowNames();
  const properties = useBot().catalog.settings_schema.properties as Properties;

  const set = (key: Key, value: string | undefined) => editing.set({ [key]: value });

  function field(key: Key) {
    const description = own<string>(t("settingHints", { returnObjects: true }), key);
    return {
      label: t(`settings.${key}`),
      description,
      error: editing.errorAt(key),
      value: settings[key] ?? properties[key]?.default ?? "",
      ...markAt([key]),
    };
  }

  function choice(key: Key, labels: Record<string, string>, options = properties[key]?.enum ?? []) {
    const props = field(key);
    // A value from an imported folder stays visible even when it is none of the options.
    const data = [...new Set([...options, props.value])].map((value) => ({
      value,
      label: own(labels, value) ?? value,
    }));
    return { ...props, data, onChange: (value: string | null) => set(key, value || undefined) };
  }

  const flowSelects = (roles: readonly Key[]) => (
    <SimpleGrid cols={3}>
      {roles.map((role) => (
        <Select key={role} {...choice(role, { [NO_FLOW]: t("common.none") }, [NO_FLOW, ...flows])} />
      ))}
    </SimpleGrid>
  );

  return (
    <Stack gap="lg" data-editor>
      <Sheet>
        <Title order={2}>{t("settings.general")}</Title>
        <SimpleGrid cols={2}>
          <TextInput {...field("name")} onChange={(event) => set("name", event.target.value)} />
          <Select {...choice("language", t("languages", { returnObjects: true }))} />
          <Select {...choice("timezone", {}, TIME_ZONES)} searchable />
          <Select {...choice("understanding", t("understanding", { returnObjects: true }))} />
        </SimpleGrid>
        <Textarea
          {...field("instructions")}
          minRows={4}
          onChange={(event) => set("instructions", event.target.value || undefined)}
        />
        <div {...markAt(["post_processing_agent"])}>
          <AgentToggle />
        </div>
        <Fold title={t("settings.more")} of={editing} keys={["close_calls", "response_values"]}>
          <SimpleGrid cols={2}>
            <Select {...choice("close_calls", t("settings.closeCalls", { returnObjects: true }))} />
            <Select {...choice("response_values", t("settings.responseValues", { returnObjects: true }))} />
          </SimpleGrid>
        </Fold>
      </Sheet>
      <Sheet>
        <Title order={2}>{t("settings.specialFlows")}</Title>
        {flowSelects(SPECIAL_FLOWS)}
        <Fold title={t("settings.overrides")} of={editing} keys={OVERRIDES}>
          {flowSelects(OVERRIDES)}
        </Fold>
      </Sheet>
      <Vocabulary />
      <Sheet>
        <Title order={2}>{t("settings.session")}</Title>
        <SimpleGrid cols={2}>
          <NumberInput
            label={t("settings.expiry")}
            description={t("settings.expiryHint")}
            placeholder={t("settings.never")}
            {...bindNumber(session, "expires_after_minutes", "decimal")}
          />
          <Checkbox mt={30} label={t("settings.carryOver")} {...bindFlag(session, "carry_over_slots", true)} />
        </SimpleGrid>
      </Sheet>
      <Sheet>
        <ActionServer of={editing} />
      </Sheet>
    </Stack>
  );
}
