import i18next from "i18next";

export const formatTime = (iso: string) =>
  new Date(iso).toLocaleString(i18next.language, { dateStyle: "medium", timeStyle: "short" });
