/** Knowledge files and the node that answers from them. */
export const knowledge = {} as const;
