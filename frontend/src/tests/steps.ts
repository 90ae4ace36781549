/** What a step does, and how it takes over what the bot did. */
import type { Schemas } from "../api/types";
import { assign, own } from "../draft/objects";
import type { Outcome } from "./runs";
import { partsOf } from "./subjects";
import type { Step } from "./useTestEditing";

export type StepResult = Schemas["StepResult"];
export type StepKind = "user" | "open" | "set_slots" | "start_at" | "handover" | "reminder";

export const isGiven = <Value>(value: Value): value is NonNullable<Value> => value !== undefined && value !== null;

export const kindOf = (step: Step): StepKind =>
  (["user", "set_slots", "start_at", "handover"] as const).find((key) => isGiven(step[key])) ??
  (step.reminder ? "reminder" : "open");

export function changeKind(step: Step, kind: StepKind) {
  const first = { user: "", open: true, set_slots: { "": "" }, start_at: "", handover: "handed_back", reminder: true };
  const kept = kind === "open" || kind === "reminder" || (step[kind] ?? first[kind]);
  assign(step, { ...Object.fromEntries(Object.keys(first).map((key) => [key, undefined])), [kind]: kept });
}

/** Each step's result. A step that was moved takes it along; one that was edited keeps it while none is added. */
export function resultsOf(steps: Step[], file: string, outcome: Outcome | undefined) {
  const then = (outcome && own(outcome.files.tests, file)?.steps) ?? [];
  return steps.map((step, index) => {
    const found = then.indexOf(step);
    return outcome?.result.steps[found < 0 && then.length === steps.length ? index : found];
  });
}

const buttonsOf = (step: Step, result: StepResult) =>
  result.buttons.map(({ title, payload }, index) => (step.buttons?.[index]?.payload ? { title, payload } : { title }));

/** How the step would come to expect what happened, if there is a way. */
export function acceptance(subject: string, result: StepResult) {
  const { key, rest } = partsOf(subject);
  const value = own(result.slots, rest);
  if (key === "bot") return { key, apply: (step: Step) => assign(step, { bot: result.bot }) };
  if (key === "buttons") return { key, apply: (step: Step) => assign(step, { buttons: buttonsOf(step, result) }) };
  if (key !== "slots" || value === undefined) return undefined;
  return { key, apply: (step: Step) => assign(step, { slots: { ...step.slots, [rest]: value } }) };
}

export const hasUncheckedReply = (step: Step, result: StepResult | undefined): result is StepResult =>
  !isGiven(step.bot) && !!result?.bot.length;

export function expectReply(step: Step, result: StepResult) {
  step.bot = result.bot;
  if (result.buttons.length) step.buttons ??= buttonsOf(step, result);
}

export const UNITS = ["seconds", "minutes", "hours", "days"] as const;

/** Takes a step's `after` apart. */
export function durationOf(after: string) {
  const [, amount = "", letter = ""] = /^([\d.]*) *(.?)/.exec(after.toLowerCase()) ?? [];
  return { amount, unit: UNITS.find((unit) => unit[0] === letter) ?? "minutes" };
}
