import type { conversations as english } from "../en/conversations";
import type { Translation } from "../translation";

export const conversations: Translation<typeof english> = {
  conversations: {
    title: "Gespräche",
    human: "Teammitglied",
  },
};
