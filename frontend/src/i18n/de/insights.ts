import type { insights as english } from "../en/insights";
import type { Translation } from "../translation";

export const insights: Translation<typeof english> = {
  insights: {
    title: "Statistik",
    form: { began: "Das Formular beginnt", gave_up: "Das Formular hat aufgegeben" },
  },
};
