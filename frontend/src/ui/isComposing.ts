import type { KeyboardEvent } from "react";

const IME_KEY_CODE = 229;

/** Whether the key belongs to an input method, which uses Enter and Esc for its own ends. */
export const isComposing = (event: KeyboardEvent) =>
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari ends the composition before its Enter arrives
  event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
