import { Switch, Textarea } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { Flow, Schemas } from "../api/types";
import { assign } from "../draft/objects";
import { LinesInput } from "./LinesInput";
import { Section } from "./Section";

interface Props {
  flowId: string;
  trigger: Flow["trigger"];
  edit: (recipe: (flow: Flow) => void, typingIn?: string) => void;
}

export function TriggerSettings({ flowId, trigger, edit }: Props) {
  // The model has no trigger that is off, so switching back on restores it from here.
  const [remembered, setRemembered] = useState(trigger);
  const set = (changes: Schemas["Trigger"]) =>
    edit((flow) => assign((flow.trigger ??= {}), changes), Object.keys(changes).join());

  function toggle(on: boolean) {
    if (!on) setRemembered(trigger);
    edit((flow) => assign(flow, { trigger: on ? (remembered ?? {}) : undefined }));
  }

  return (
    <Section title={t("trigger.title")} hint={t(trigger ? "trigger.onHint" : "trigger.offHint", { flow: flowId })}>
      <Switch label={t("trigger.active")} checked={!!trigger} onChange={(event) => toggle(event.target.checked)} />
      {trigger && (
        <>
          <Textarea
            label={t("trigger.description")}
            description={t("trigger.descriptionHint")}
            minRows={2}
            value={trigger.description ?? ""}
            onChange={(event) => set({ description: event.target.value || undefined })}
          />
          <LinesInput
            label={t("trigger.examples")}
            description={t("trigger.examplesHint")}
            minRows={4}
            lines={trigger.examples}
            onChange={(examples) => set({ examples })}
          />
        </>
      )}
    </Section>
  );
}
