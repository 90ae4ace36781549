import type { localModel as english } from "../en/localModel";
import type { Translation } from "../translation";

export const localModel: Translation<typeof english> = {};
