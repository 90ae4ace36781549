import { Checkbox, Input, MultiSelect, SegmentedControl, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { FormField, Schemas } from "../api/types";
import { assign, nonEmpty } from "../draft/objects";
import { bindNames, bindText, optionsOf } from "../inspector/bind";
import { spelledOut, within, type Editing } from "../inspector/editing";
import { LinesInput } from "../inspector/LinesInput";
import { ListEditor } from "../inspector/ListEditor";
import { ScriptChoice } from "../inspector/ScriptChoice";
import { markAt } from "../inspector/seeking";

type Source = "list" | "script" | "slot";

const labelled = (label: string): Schemas["Choice"] => ({ label, value: "" });

function ListedChoices({ of }: { of: Editing<FormField> }) {
  const { choices = [] } = of.value;
  const [wantsValues, setWantsValues] = useState(false);
  const withValues = wantsValues || choices.some((choice) => typeof choice !== "string");
  const labels = choices.map((choice) => (typeof choice === "string" ? choice : choice.label));
  const inFull = spelledOut(of, "choices", labelled, (choice) => (choice.value ? choice : choice.label));

  function toggle() {
    setWantsValues(!withValues);
    if (withValues) of.set({ choices: nonEmpty(labels.filter(Boolean)) });
  }

  return (
    <>
      {withValues ? (
        <ListEditor of={inFull} list="choices" words="choices" look="lines" level="inner" newItem={() => labelled("")}>
          {(choice) => (
            <>
              <TextInput
                aria-label={t("choices.label")}
                placeholder={t("choices.label")}
                {...bindText(choice, "label", "")}
              />
              <TextInput
                className="mono"
                aria-label={t("value.value")}
                placeholder={choice.value.label || t("value.value")}
                {...bindText(choice, "value", "")}
                onFocus={() => setWantsValues(true)}
              />
            </>
          )}
        </ListEditor>
      ) : (
        <LinesInput
          label={t("field.choices")}
          placeholder={t("field.choicesHint")}
          minRows={2}
          {...markAt([...of.location, "choices"])}
          lines={labels}
          error={of.errorAt("choices")}
          onChange={(lines) => of.set({ choices: lines })}
        />
      )}
      <Checkbox label={t("choices.withValues")} checked={withValues} onChange={toggle} />
    </>
  );
}

export function Choices({ of, earlier }: { of: Editing<FormField>; earlier: string[] | undefined }) {
  const from = of.value.choices_from;
  const source: Source = !from ? "list" : typeof from.script === "string" ? "script" : "slot";
  const fetched = within(of, ["choices_from"], from ?? {});
  // A field has one source, so going back to another restores its settings from here.
  const [left, setLeft] = useState<Schemas["ChoicesFrom"]>({});

  function choose(chosen: Source) {
    const { script, slot, depends_on } = { ...left, ...from };
    setLeft({ script, slot, depends_on });
    of.edit((field, create) => {
      const origin = () => (chosen === "script" ? { script: script ?? create("choices") } : { slot: slot ?? "" });
      assign(field, {
        choices_from: chosen === "list" ? undefined : { ...origin(), ...(depends_on && { depends_on }) },
      });
    });
  }

  return (
    <>
      {earlier && (
        <Input.Wrapper size="xs" label={t("choices.source")} labelElement="div">
          <SegmentedControl
            fullWidth
            aria-label={t("choices.source")}
            data={optionsOf<Source>(t("choices.sources", { returnObjects: true }))}
            value={source}
            onChange={choose}
          />
        </Input.Wrapper>
      )}
      {source === "list" && <ListedChoices of={of} />}
      {source === "script" && <ScriptChoice of={fetched} at="script" kind="choices" />}
      {source === "slot" && <TextInput className="mono" label={t("choices.slot")} {...bindText(fetched, "slot", "")} />}
      {fetched.errorAt() && <Input.Error>{fetched.errorAt()}</Input.Error>}
      {from && (
        <MultiSelect
          searchable
          label={t("choices.dependsOn")}
          description={t("choices.dependsOnHint")}
          nothingFoundMessage={t("choices.noEarlier")}
          {...bindNames(fetched, "depends_on", earlier ?? [])}
        />
      )}
    </>
  );
}
