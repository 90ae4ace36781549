import { Select, SimpleGrid, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { FormField, Schemas } from "../api/types";
import { ActionInput } from "../inspector/ActionInput";
import { bindName, bindText, optionsOf } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { IntentsSelect } from "../inspector/IntentsSelect";
import { ListEditor } from "../inspector/ListEditor";
import { ScriptChoice } from "../inspector/ScriptChoice";
import { useHasServer, useNames } from "../inspector/useNames";

function MappingSettings({ of }: { of: Editing<Schemas["Mapping"]> }) {
  const { source } = of.value;
  const entities = useNames((files) => (files.settings.entities ?? []).map(({ name }) => name));
  const offersAction = useHasServer() || source === "action";
  const sources = optionsOf<typeof source>(t("mapping.sources", { returnObjects: true }));
  return (
    <>
      <Select
        label={t("mapping.source")}
        data={sources.filter(({ value }) => offersAction || value !== "action")}
        value={source}
        onChange={(chosen) =>
          of.edit((mapping, create) => {
            mapping.source = chosen ?? source;
            if (chosen === "script") mapping.script ??= create("extractor");
          })
        }
      />
      {source === "entity" && (
        <Select
          label={t("mapping.entity")}
          nothingFoundMessage={t("mapping.noEntities")}
          {...bindName(of, "entity", entities)}
        />
      )}
      {source === "entity" && (
        <Fold title={t("mapping.roleAndGroup")} of={of} keys={["role", "group"]}>
          <SimpleGrid cols={2} spacing="xs">
            {(["role", "group"] as const).map((key) => (
              <TextInput
                key={key}
                className="mono"
                label={t(`mapping.${key}`)}
                placeholder={t("common.none")}
                {...bindText(of, key)}
              />
            ))}
          </SimpleGrid>
        </Fold>
      )}
      {source === "action" && (
        <ActionInput label={t("actionServer.action")} description={t("mapping.actionHint")} of={of} at="action" />
      )}
      {source === "script" && <ScriptChoice of={of} at="script" kind="extractor" />}
      {(source === "intent" || source === "trigger_intent") && (
        <TextInput label={t("value.value")} placeholder={t("mapping.valueHint")} {...bindText(of, "value")} />
      )}
      <IntentsSelect label={t("mapping.intents")} of={of} list="intents" />
      <IntentsSelect label={t("mapping.notIntents")} of={of} list="not_intents" />
      <TextInput className="mono" label={t("field.when")} placeholder={t("field.whenHint")} {...bindText(of, "when")} />
    </>
  );
}

export function Mappings({ of }: { of: Editing<FormField> }) {
  return (
    <Fold title={t("mapping.title")} of={of} keys={["mappings"]}>
      <ListEditor
        of={of}
        list="mappings"
        words="mappings"
        look="boxes"
        level="inner"
        newItem={() => ({ source: "entity" as const })}
      >
        {(mapping) => <MappingSettings of={mapping} />}
      </ListEditor>
    </Fold>
  );
}
