import { Select, Text, TextInput, Title } from "@mantine/core";
import { t } from "i18next";
import type { TestDocument } from "../../api/types";
import { bindText } from "../../inspector/bind";
import type { Editing } from "../../inspector/editing";
import { Section } from "../../inspector/Section";
import { useNames } from "../../inspector/useNames";
import { PaneBody, PaneHeader } from "../../ui/Pane";
import { useTestChecks } from "../useTestEditing";
import { slotNames } from "./choices";
import { Keys, type KeyEditors } from "./Keys";
import { Values } from "./Rows";
import { StandIns } from "./StandIns";

export function SetupInspector({ of }: { of: Editing<TestDocument> }) {
  const slots = useNames(slotNames);
  const given: KeyEditors<TestDocument> = {
    slots: {
      words: "start_slots",
      first: { "": "" },
      input: (label) => <Values of={of} map="slots" label={label} names={slots} />,
    },
    variables: {
      words: "variables",
      first: { "": "" },
      input: (label) => <Values of={of} map="variables" label={label} />,
    },
    stand_ins: { words: "stand_ins", first: { "": {} }, input: (label) => <StandIns of={of} label={label} /> },
  };
  return (
    <>
      <PaneHeader>
        <Title order={2} fz="sm">
          {t("tests.setup.title")}
        </Title>
      </PaneHeader>
      <PaneBody>
        <Section>
          <Text size="xs" c="dimmed">
            {t("tests.setup.lead")}
          </Text>
          <TextInput
            label={t("tests.keys.now.title")}
            description={t("tests.keys.now.hint")}
            placeholder={useTestChecks()?.default_now}
            {...bindText(of, "now")}
          />
          <Select
            label={t("tests.keys.with_model.title")}
            description={t("tests.keys.with_model.hint")}
            data={(["auto", "yes", "no"] as const).map((value) => ({ value, label: t(`tests.model.${value}`) }))}
            value={of.value.with_model ? "yes" : of.value.with_model === false ? "no" : "auto"}
            onChange={(chosen) => of.set({ with_model: chosen === "auto" ? undefined : chosen === "yes" })}
          />
        </Section>
        <Section title={t("tests.step.given")}>
          <Keys of={of} editors={given} addLabel={t("tests.step.addGiven")} />
        </Section>
      </PaneBody>
    </>
  );
}
