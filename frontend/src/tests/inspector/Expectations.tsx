import { Select, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../../api/types";
import { own } from "../../draft/objects";
import { bindName, bindText } from "../../inspector/bind";
import { within, type Editing } from "../../inspector/editing";
import { useNames } from "../../inspector/useNames";
import type { StepResult } from "../steps";
import { useTestChecks, type Step } from "../useTestEditing";
import { slotNames } from "./choices";
import { Keys, type KeyEditors } from "./Keys";
import { List, Texts, Values } from "./Rows";

type ExpectedButton = Schemas["ExpectedButton"];
type ExpectedEvent = Schemas["ExpectedEvent"];

const FIRST_EVENT = { type: "FormValidationSuccessEvent" };

function ButtonInputs({ of }: { of: Editing<ExpectedButton> }) {
  return (["title", "payload"] as const).map((key) => (
    <TextInput
      key={key}
      aria-label={t(`tests.button.${key}`)}
      placeholder={t(`tests.button.${key}`)}
      {...bindText(of, key, key === "title" ? "" : undefined)}
    />
  ));
}

function EventInputs({ of, name }: { of: Editing<ExpectedEvent>; name: string }) {
  const keys = useTestChecks()?.payload_keys ?? {};
  const input = (label: string) => <Values of={of} map="payload" label={label} names={own(keys, of.value.type)} />;
  return (
    <>
      <Select aria-label={name} {...bindName(of, "type", Object.keys(keys))} />
      <Keys of={of} editors={{ payload: { words: "payload", first: { "": "" }, input } }} />
    </>
  );
}

/** A new expectation starts from what happened in the latest run. */
export function Expectations({ of, result }: { of: Editing<Step>; result: StepResult | undefined }) {
  const changed = Object.keys(result?.slots ?? {});
  const slots = [...new Set([...changed, ...useNames(slotNames)])];
  const texts = (list: "bot" | "contains" | "not_contains", first = [""]) => ({
    words: list,
    first,
    input: (label: string) => <Texts of={of} list={list} label={label} />,
  });
  const editors: KeyEditors<Step> = {
    bot: texts("bot", result?.bot),
    contains: texts("contains"),
    not_contains: texts("not_contains"),
    buttons: {
      words: "buttons",
      first: result?.buttons.map(({ title }) => ({ title })) ?? [{ title: "" }],
      input: (label) => (
        <List<Step, ExpectedButton> of={of} list="buttons" label={label} first={{ title: "" }}>
          {(button, index) => <ButtonInputs of={within(of, ["buttons", index], button)} />}
        </List>
      ),
    },
    slots: {
      words: "slots",
      first: changed.length ? result?.slots : { "": "" },
      input: (label) => <Values of={of} map="slots" label={label} names={slots} />,
    },
    events: {
      words: "events",
      first: [FIRST_EVENT],
      input: (label) => (
        <List<Step, ExpectedEvent> of={of} list="events" label={label} first={FIRST_EVENT} boxed>
          {(event, index, name) => <EventInputs of={within(of, ["events", index], event)} name={name} />}
        </List>
      ),
    },
  };
  return (
    <Keys of={of} editors={editors} addLabel={t("tests.step.addExpected")} none={t("tests.step.nothingExpected")} />
  );
}
