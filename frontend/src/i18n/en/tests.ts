/** A bot's tests. */
export const tests = {} as const;
