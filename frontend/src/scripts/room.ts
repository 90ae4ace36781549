import { useWindowEvent } from "@mantine/hooks";
import { createContext, useCallback, useEffect, useState } from "react";
import { usePanelRef } from "react-resizable-panels";

/** Fits the longest line of the starter scripts. */
const WIDTH_FOR_CODE = 620;
/** Fits the palette and one card. */
const WIDTH_FOR_CANVAS = 272;

/** Asks the surrounding panel for room, and returns the function that gives it back. */
export const ClaimRoom = createContext<() => () => void>(() => () => undefined);

/** Widens a panel while it shows code. After `hold`, it waits for the pointer's release, so as not to upset a drag. */
export function useRoomForCode() {
  const panel = usePanelRef();
  const [claims, setClaims] = useState(0);
  const [held, setHeld] = useState(false);
  const [wide, setWide] = useState(false);
  if (!held && wide !== claims > 0) setWide(claims > 0);

  useWindowEvent("pointerup", () => setHeld(false));
  useWindowEvent("pointercancel", () => setHeld(false));
  useEffect(() => {
    const before = panel.current?.getSize();
    if (!wide || !before) return;
    const whole = (before.inPixels * 100) / before.asPercentage;
    const wanted = Math.min(WIDTH_FOR_CODE, whole - WIDTH_FOR_CANVAS);
    if (!(wanted > before.inPixels)) return;
    const resize = (width: number | string) => panel.current?.resize(width);
    resize(wanted);
    return () => resize(`${before.asPercentage}%`);
  }, [wide, panel]);

  const claim = useCallback(() => {
    setClaims((count) => count + 1);
    return () => setClaims((count) => count - 1);
  }, []);
  return { panel, claim, hold: () => setHeld(true) };
}
