/** Redaction rules. */
export const redaction = {} as const;
