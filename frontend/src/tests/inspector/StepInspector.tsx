import { Group, Input, Select, Textarea, TextInput, Title } from "@mantine/core";
import { IconRowInsertBottom, IconX } from "@tabler/icons-react";
import { t } from "i18next";
import type { TestDocument } from "../../api/types";
import { moveItem } from "../../draft/objects";
import { bindName, bindText, optionsOf } from "../../inspector/bind";
import { within, type Editing } from "../../inspector/editing";
import { ItemActions, Section } from "../../inspector/Section";
import { useNames } from "../../inspector/useNames";
import { IconButton } from "../../ui/IconButton";
import { PaneBody, PaneHeader } from "../../ui/Pane";
import { changeKind, durationOf, kindOf, UNITS, type StepResult } from "../steps";
import type { Step } from "../useTestEditing";
import { allPlaces, slotNames } from "./choices";
import { Expectations } from "./Expectations";
import { Keys, type KeyEditors } from "./Keys";
import { ModelReplies } from "./ModelReplies";
import { Values } from "./Rows";
import { StandIns } from "./StandIns";

function Pause({ of, label }: { of: Editing<Step>; label: string }) {
  const { amount, unit } = durationOf(of.value.after ?? "");
  return (
    <Group gap={4} grow>
      <TextInput
        aria-label={label}
        inputMode="decimal"
        value={amount}
        error={!!of.errorAt("after")}
        onChange={(event) =>
          of.set({ after: `${event.target.value.replace(",", ".").replace(/[^\d.]/g, "")} ${unit}` })
        }
      />
      <Select
        aria-label={t("tests.units.label")}
        data={UNITS.map((value) => ({ value, label: t(`tests.units.${value}`) }))}
        value={unit}
        onChange={(chosen) => of.set({ after: `${amount} ${chosen ?? unit}` })}
      />
    </Group>
  );
}

function Happening({ of }: { of: Editing<Step> }) {
  const [kind, places, slots] = [kindOf(of.value), useNames(allPlaces), useNames(slotNames)];
  const error = of.errorAt() ?? of.errorAt("open");
  return (
    <Section>
      <Select
        label={t("tests.step.kind")}
        data={optionsOf(t("tests.step.kinds", { returnObjects: true }))}
        value={kind}
        onChange={(chosen) => chosen && chosen !== kind && of.edit((step) => changeKind(step, chosen))}
        // Choosing the same again mends a step that says nothing, or two things, about what happens.
        onOptionSubmit={(chosen) => error && chosen === kind && of.edit((step) => changeKind(step, kind))}
      />
      {error && <Input.Error>{error}</Input.Error>}
      {kind === "user" && (
        <Textarea
          label={t("tests.step.message")}
          description={t("tests.step.messageHint")}
          {...bindText(of, "user", "")}
        />
      )}
      {kind === "start_at" && <Select label={t("tests.step.node")} {...bindName(of, "start_at", places)} />}
      {kind === "handover" && (
        <Select
          label={t("handover.rehearse.label")}
          data={optionsOf(t("handover.rehearse.steps", { returnObjects: true }))}
          value={of.value.handover}
          onChange={(handover) => handover && of.set({ handover })}
        />
      )}
      {kind === "set_slots" && <Values of={of} map="set_slots" label={t("tests.keys.set_slots.title")} names={slots} />}
    </Section>
  );
}

interface Props {
  test: Editing<TestDocument>;
  step: Step;
  index: number;
  result: StepResult | undefined;
  onSelect: (index: number | undefined) => void;
}

export function StepInspector({ test, step, index, result, onSelect }: Props) {
  const of = within(test, ["steps", index], step);
  const name = t("tests.step.title", { number: index + 1 });
  const given: KeyEditors<Step> = {
    after: { words: "after", first: "10 minutes", input: (label) => <Pause of={of} label={label} /> },
    model: { words: "model", first: [{ text: [""] }], input: (label) => <ModelReplies of={of} label={label} /> },
    stand_ins: { words: "stand_ins", first: { "": {} }, input: (label) => <StandIns of={of} label={label} /> },
  };

  function rearrange(change: (steps: Step[]) => unknown, selected?: number) {
    test.edit(({ steps = [] }) => change(steps));
    onSelect(selected);
  }

  return (
    <>
      <PaneHeader>
        <Title order={2} fz="sm" flex={1}>
          {name}
        </Title>
        <Group gap={0} wrap="nowrap">
          <IconButton
            size="sm"
            icon={IconRowInsertBottom}
            label={t("tests.step.insert")}
            onClick={() => rearrange((steps) => steps.splice(index + 1, 0, { user: "" }), index + 1)}
          />
          <ItemActions
            name={name}
            index={index}
            count={test.value.steps?.length ?? 0}
            onMove={(to) => rearrange((steps) => moveItem(steps, index, to), to)}
            onRemove={() => rearrange((steps) => steps.splice(index, 1))}
          />
        </Group>
        <IconButton icon={IconX} label={t("common.close")} onClick={() => onSelect(undefined)} />
      </PaneHeader>
      <PaneBody key={index}>
        <Happening of={of} />
        <Section title={t("tests.step.expected")}>
          <Expectations of={of} result={result} />
        </Section>
        <Section title={t("tests.step.given")}>
          <Keys of={of} editors={given} addLabel={t("tests.step.addGiven")} none={t("tests.step.nothingGiven")} />
        </Section>
      </PaneBody>
    </>
  );
}
