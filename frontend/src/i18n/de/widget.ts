import type { widget as english } from "../en/widget";
import type { Translation } from "../translation";

export const widget: Translation<typeof english> = {
  widget: {
    title: "Widget",
    lead: "",
  },
};
