import i18next from "i18next";

export const formatTime = (iso: string, precision: "minutes" | "seconds" = "minutes") =>
  new Date(iso).toLocaleString(i18next.language, {
    dateStyle: "medium",
    timeStyle: precision === "seconds" ? "medium" : "short",
  });
