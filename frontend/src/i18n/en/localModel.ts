/** The model that runs beside the server. */
export const localModel = {} as const;
