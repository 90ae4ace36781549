import type { content as english } from "../en/content";
import type { Translation } from "../translation";

export const content: Partial<Translation<typeof english>> = {};
