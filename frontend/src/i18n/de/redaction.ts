import type { redaction as english } from "../en/redaction";
import type { Translation } from "../translation";

export const redaction: Translation<typeof english> = {};
