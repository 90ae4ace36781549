import type { code as english } from "../en/code";
import type { Translation } from "../translation";

export const code: Partial<Translation<typeof english>> = {};
