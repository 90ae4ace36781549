/** Shortcuts are written like "mod+d" or "shift+Arrow": `mod` is Ctrl or ⌘, and `Arrow` is any arrow key. */
import { t } from "i18next";
import { own } from "../draft/objects";

export type KeyPress = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "preventDefault">;

const ON_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const APPLE_KEYS = { mod: "⌘", shift: "⇧", Delete: "⌫" };

const partsOf = (shortcut: string) => shortcut.split(/\+(?=.)/);

export function matches(shortcut: string, { key, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): boolean {
  const parts = partsOf(shortcut);
  const wanted = parts.at(-1) ?? "";
  // Whether a sign needs Shift depends on the keyboard.
  const shifted = /^\W$/.test(wanted) || shiftKey === parts.includes("shift");
  if (altKey || !shifted || (ctrlKey || metaKey) !== parts.includes("mod")) return false;
  return wanted === "Arrow" ? key.startsWith(wanted) : key.toLowerCase() === wanted.toLowerCase();
}

/** What the keys of a shortcut are labelled with. */
export function capsOf(shortcut: string): string[] {
  const names: Record<string, string> = { ...t("keyNames", { returnObjects: true }), ...(ON_APPLE && APPLE_KEYS) };
  return partsOf(shortcut).map((part) => own(names, part) ?? part.toUpperCase());
}
