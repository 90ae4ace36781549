import type { studio as english } from "../en/studio";
import type { Translation } from "../translation";

export const studio: Partial<Translation<typeof english>> = {};
