import type { tests as english } from "../en/tests";
import type { Translation } from "../translation";

export const tests: Partial<Translation<typeof english>> = {};
