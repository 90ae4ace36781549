import type { MouseEvent } from "react";

/** A click handler for which a double click counts as one click. */
export const once = (act: () => void) => (event: MouseEvent) => {
  if (event.detail < 2) act();
};
