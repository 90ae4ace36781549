/** The launcher keeps a visitor's tokens in the site's own storage, since a frame's is often blocked. */
import type { Kept } from "./types";

const KEPT_FOR_MS = 24 * 3600_000;

const stateOfTab = () => (history.state ?? {}) as Record<string, string | undefined>;

function read(key: string) {
  try {
    return localStorage.getItem(key) ?? stateOfTab()[key];
  } catch {
    return stateOfTab()[key];
  }
}

export function recall(bot: string): Kept {
  const { at, ...kept } = JSON.parse(read(`talkloom:${bot}`) ?? '{"at":0}') as Kept & { at: number };
  return Date.now() - at < KEPT_FOR_MS ? kept : {};
}

export function keep(bot: string, kept: Kept) {
  const [key, value] = [`talkloom:${bot}`, JSON.stringify({ ...kept, at: Date.now() })];
  try {
    localStorage.setItem(key, value);
  } catch {
    // With all storage blocked, the tab's history still outlasts a reload.
    if (typeof history.state === "object") history.replaceState({ ...stateOfTab(), [key]: value }, "");
  }
}
