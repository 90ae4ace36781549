import type { integrations as english } from "../en/integrations";
import type { Translation } from "../translation";

export const integrations: Translation<typeof english> = {
  integrations: {
    title: "Anbindungen",
    lead: "",
  },
};
