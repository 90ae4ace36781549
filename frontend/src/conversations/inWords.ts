import { t } from "i18next";

/** A slot's value, for those who read conversations and write no code. */
export function inWords(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "boolean") return t(value ? "conversations.submissions.yes" : "conversations.submissions.no");
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}
