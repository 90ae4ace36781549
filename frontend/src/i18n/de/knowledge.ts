import type { knowledge as english } from "../en/knowledge";
import type { Translation } from "../translation";

export const knowledge: Translation<typeof english> = {};
