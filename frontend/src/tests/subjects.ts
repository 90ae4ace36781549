import { t } from "i18next";

const KEYS = [
  "bot",
  "contains",
  "not_contains",
  "buttons",
  "slots",
  "events",
  "model",
  "set_slots",
  "stand_ins",
  "failure",
] as const;

/** Splits a difference's subject, such as slots.guests, into the step's key and the rest. */
export function partsOf(subject: string) {
  const [key, ...rest] = subject.split(".");
  return { key: KEYS.find((known) => known === key), rest: rest.join(".") };
}

export function subjectLabel(subject: string) {
  const { key, rest } = partsOf(subject);
  return key ? [t(`tests.keys.${key}.title`), rest].filter(Boolean).join(" › ") : subject;
}
