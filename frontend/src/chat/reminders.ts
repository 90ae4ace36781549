import { t } from "i18next";
import type { Schemas } from "../api/types";
import { language } from "../i18n/language";

export const reminderText = ({ did, intent, due }: Schemas["ReminderStep"]) =>
  t(`actionServer.reminder.${did}`, {
    intent,
    due: new Date(due).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" }),
  });
