import type { scripts as english } from "../en/scripts";
import type { Translation } from "../translation";

export const scripts: Partial<Translation<typeof english>> = {};
