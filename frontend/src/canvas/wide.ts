/** The wide canvas takes the room of the sidebar and the inspector. */
import { flushSync } from "react-dom";
import { create } from "zustand";

export const useWide = create(() => false);

/** The inspector is there when this returns. */
export const endWide = () => flushSync(() => useWide.setState(false));
