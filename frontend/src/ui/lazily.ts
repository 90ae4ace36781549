/** Parts of the editor load when they are first needed, and the server may be away just then. */
import { lazy, type ComponentType } from "react";
import { loadLaterWording } from "../i18n";

const POLL_MS = 1000;
const RELOADED_AT = "reloaded-for-code";
const LEAST_TIME_BETWEEN_RELOADS_MS = 10_000;

async function serverIsBack() {
  for (;;) {
    if ((await fetch("/healthz").catch(() => undefined))?.ok) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** The rest of the page works on meanwhile. */
async function patiently<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    await serverIsBack();
    if (Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < LEAST_TIME_BETWEEN_RELOADS_MS) throw error;
    // Browsers remember a failed import, and after an upgrade its file is gone. The journal keeps the edits.
    sessionStorage.setItem(RELOADED_AT, String(Date.now()));
    location.reload();
    return new Promise(() => undefined);
  }
}

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** For what comes along with the canvas, and so has only the first bundle of texts. */
export const lazilyAtFirst = <Props>(load: Load<Props>) => lazy(() => patiently(load));

export const lazily = <Props>(load: Load<Props>) =>
  lazilyAtFirst(async () => (await Promise.all([load(), loadLaterWording()]))[0]);
