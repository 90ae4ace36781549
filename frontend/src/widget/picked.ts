/** What a picker sends, and how that is shown. */
import type { Input } from "./types";

/** Spelt so that the form can read it in only one way: "10:30" may be in the evening, and "1.250" a thousand. */
export function spelt({ kind, decimal_mark = "." }: Input, value: string) {
  if (kind === "time") return `${value}:00`.slice(0, 8);
  if (kind !== "number" && kind !== "integer") return value;
  const digits = /e/i.test(value) ? String(Number(value)) : value.replace(/^(-?)\./, "$10.");
  return digits.replace(".", decimal_mark);
}

export function readable(text: string, language: string) {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)?(?:(?:^|T)(\d\d:\d\d))?(?::00)?$/.exec(text) ?? [];
  const written = `${day ?? "2000-01-01"}T${time ?? "00:00"}`;
  const moment = new Date(`${written}Z`);
  // The visitor's own "10:30" stays as it is, and so does a day that no calendar has.
  if (!(day || (time && text !== time)) || !(moment.toJSON() as string | null)?.startsWith(written)) return text;
  const locale = navigator.languages.find((one) => one.startsWith(language)) ?? language;
  const styles = { dateStyle: day ? "long" : undefined, timeStyle: time ? "short" : undefined } as const;
  return moment.toLocaleString(locale, { ...styles, timeZone: "UTC" });
}
