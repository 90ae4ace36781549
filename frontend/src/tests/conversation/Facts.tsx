/** The quieter keys of a step, each in a few words. */
import {
  IconBolt,
  IconClock,
  IconEqualNot,
  IconMasksTheater,
  IconQuote,
  IconSparkles,
  IconVariable,
  type Icon,
} from "@tabler/icons-react";
import { t } from "i18next";
import type { Schemas } from "../../api/types";
import { durationOf, isGiven } from "../steps";
import type { Step } from "../useTestEditing";
import classes from "./conversation.module.css";

export const pairs = (values: Record<string, string> | null | undefined) =>
  Object.entries(values ?? {}).map(([name, value]) => `${name} = ${value || t("tests.row.empty")}`);

function inShort({ text, call, arguments: values, fails }: Schemas["ModelReply"]) {
  const called = isGiven(call ?? values) && `${call ?? ""}(${pairs(values).join(", ")})`;
  return [text?.join(""), called, isGiven(fails) && t("tests.keys.fails.title")].filter(Boolean).join(" · ");
}

function Fact({ icon: Glyph, title, items }: { icon: Icon; title: string; items: string[] | undefined }) {
  if (!items?.length) return null;
  return (
    <div className={classes.fact}>
      <Glyph size={14} />
      <span>{title}</span>
      <div>
        {items.map((item, index) => (
          <code key={index}>{item}</code>
        ))}
      </div>
    </div>
  );
}

export function Pause({ after }: { after: string }) {
  const { amount, unit } = durationOf(after);
  const format = new Intl.NumberFormat(document.documentElement.lang, {
    style: "unit",
    unit: unit.slice(0, -1),
    unitDisplay: "long",
  });
  return (
    <Fact
      icon={IconClock}
      title={t("tests.keys.after.title")}
      items={[amount ? format.format(parseFloat(amount)) : after]}
    />
  );
}

export function GivenFacts({ step }: { step: Step }) {
  return (
    <>
      <Fact icon={IconSparkles} title={t("tests.keys.model.title")} items={step.model?.map(inShort)} />
      <Fact icon={IconMasksTheater} title={t("tests.keys.stand_ins.title")} items={Object.keys(step.stand_ins ?? {})} />
    </>
  );
}

export function ExpectedFacts({ step }: { step: Step }) {
  return (
    <>
      <Fact icon={IconQuote} title={t("tests.keys.contains.title")} items={step.contains} />
      <Fact icon={IconEqualNot} title={t("tests.keys.not_contains.title")} items={step.not_contains} />
      <Fact icon={IconVariable} title={t("tests.keys.slots.title")} items={pairs(step.slots)} />
      <Fact icon={IconBolt} title={t("tests.keys.events.title")} items={step.events?.map(({ type }) => type)} />
    </>
  );
}
