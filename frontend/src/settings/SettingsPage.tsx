import { Select, SimpleGrid, Textarea, TextInput, Title } from "@mantine/core";
import { t } from "i18next";
import { useShallow } from "zustand/shallow";
import type { Settings } from "../api/types";
import { SETTINGS_FILE } from "../draft/files";
import { FLOW_ROLES } from "../draft/flows";
import { assign, own } from "../draft/objects";
import { problemAt } from "../draft/problems";
import { Page, Sheet } from "../ui/Page";
import { Prose } from "../ui/Prose";
import { useBot, useDraft, useProblems } from "../workspace/context";

type Key = Exclude<keyof Settings, "format">;

/** The part of JSON Schema that this page reads. */
type Properties = Partial<Record<Key, { description?: string; default?: string | null; enum?: string[] }>>;

const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];
const NO_FLOW = "";

export function SettingsPage() {
  const { draft, catalog } = useBot();
  const settings = useDraft((state) => state.files.settings);
  const flows = useDraft(useShallow((state) => Object.keys(state.files.flows).sort()));
  const problems = useProblems().filter((problem) => problem.file === SETTINGS_FILE);
  const properties = catalog.settings_schema.properties as Properties;

  const set = (key: Key, value: string | undefined) =>
    draft.edit((files) => assign(files.settings, { [key]: value }), `${SETTINGS_FILE} ${key}`);

  function field(key: Key) {
    const { description, default: fallback } = properties[key] ?? {};
    return {
      label: t(`settings.${key}`),
      description: description && <Prose>{description}</Prose>,
      error: problemAt(problems, [key])?.message,
      value: settings[key] ?? fallback ?? "",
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

  return (
    <Page title={t("workspace.settings")} lead={t("settings.lead")} width={800}>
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
      </Sheet>
      <Sheet>
        <Title order={2}>{t("settings.specialFlows")}</Title>
        <SimpleGrid cols={3}>
          {FLOW_ROLES.map((role) => (
            <Select key={role} {...choice(role, { [NO_FLOW]: t("settings.noFlow") }, [NO_FLOW, ...flows])} />
          ))}
        </SimpleGrid>
      </Sheet>
    </Page>
  );
}
