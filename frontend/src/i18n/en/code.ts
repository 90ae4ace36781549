/** The code editor. */
export const code = {} as const;
