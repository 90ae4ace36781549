import i18next, { t } from "i18next";

/** Such as "3 min ago" or "in 2 hr". */
export function fromNow(iso: string, now: number): string {
  const minutes = Math.round((new Date(iso).getTime() - now) / 60_000);
  const format = new Intl.RelativeTimeFormat(i18next.language, { style: "short", numeric: "auto" });
  if (!minutes) return format.format(0, "second");
  return Math.abs(minutes) < 120 ? format.format(minutes, "minute") : format.format(Math.round(minutes / 60), "hour");
}

export const nameOf = (customer: string | undefined, id: number) => customer || t("handover.inbox.visitor", { id });
