import { Select, SimpleGrid, Switch, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { Flow, Schemas } from "../api/types";
import { allForms, fieldNames } from "../draft/references";
import { bindName, bindText } from "./bind";
import { within, type Editing } from "./editing";
import { Fold } from "./Fold";
import { IntentsSelect } from "./IntentsSelect";
import { MeaningInputs } from "./MeaningInputs";
import { Section } from "./Section";
import { useNames } from "./useNames";

function Scope({ of }: { of: Editing<Schemas["Trigger"]> }) {
  const { form } = of.value;
  const forms = useNames((files) => allForms(files).map(({ id }) => id));
  const fields = useNames((files) => fieldNames(allForms(files).filter(({ id }) => !form || id === form)));
  const none = t("trigger.any");
  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        <Select label={t("trigger.form")} {...bindName(of, "form", forms, { none })} />
        <Select label={t("trigger.field")} {...bindName(of, "field", fields, { none })} />
      </SimpleGrid>
      <TextInput className="mono" label={t("field.when")} placeholder={t("field.whenHint")} {...bindText(of, "when")} />
    </>
  );
}

export function TriggerSettings({ flowId, of }: { flowId: string; of: Editing<Flow> }) {
  const { trigger } = of.value;
  const editing = within(of, ["trigger"], trigger ?? {});
  // The model has no trigger that is off, so switching back on restores it from here.
  const [remembered, setRemembered] = useState(trigger);

  const onlyByIntents = !!trigger?.intents?.length && !trigger.examples?.length && !trigger.description;

  function toggle(on: boolean) {
    if (!on) setRemembered(trigger);
    of.set({ trigger: on ? (remembered ?? {}) : undefined });
  }

  return (
    <Section title={t("trigger.title")} hint={t(trigger ? "trigger.onHint" : "trigger.offHint", { flow: flowId })}>
      <Switch label={t("trigger.active")} checked={!!trigger} onChange={(event) => toggle(event.target.checked)} />
      {trigger && (
        <>
          <MeaningInputs of={editing} />
          <Fold
            title={t("trigger.more")}
            of={editing}
            keys={["intents", "form", "field", "when"]}
            startsOpen={onlyByIntents}
          >
            <IntentsSelect label={t("trigger.intents")} of={editing} list="intents" except={flowId} />
            <Scope of={editing} />
          </Fold>
        </>
      )}
    </Section>
  );
}
