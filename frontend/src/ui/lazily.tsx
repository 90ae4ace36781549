/** Parts of the editor load when they are first needed, and the server may be away just then. */
import { useEffect, type ComponentType, type ReactNode } from "react";
import { create } from "zustand";
import { loadLaterWording } from "../i18n";
import { Pending } from "./Pending";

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

/**
 * For what comes along with the canvas, and so has only the first bundle of texts.
 * Not React's `lazy`: Suspense keeps each fallback for 300 ms, and a part's requests would wait as long.
 */
export function lazilyAtFirst<Props extends object>(load: Load<Props>, meanwhile?: (props: Props) => ReactNode) {
  const useLoaded = create<{ Part?: ComponentType<Props>; error?: Error }>(() => ({}));
  let loading: Promise<void> | undefined;
  function preload() {
    loading ??= patiently(load).then(
      (module) => useLoaded.setState({ Part: module.default }),
      (error: unknown) => useLoaded.setState({ error: error as Error }),
    );
  }
  function Lazy(props: Props) {
    const { Part, error } = useLoaded();
    useEffect(preload, []);
    if (error) throw error;
    return Part ? <Part {...props} /> : meanwhile?.(props);
  }
  return Object.assign(Lazy, { preload });
}

const withTexts =
  <Props,>(load: Load<Props>) =>
  async () =>
    (await Promise.all([load(), loadLaterWording()]))[0];

/** Nothing shows until it is there. */
export const lazily = <Props extends object>(load: Load<Props>) => lazilyAtFirst(withTexts(load));

/** A spinner fills its place until it is there. */
export const lazyPage = <Props extends object>(load: Load<Props>) => lazilyAtFirst(withTexts(load), () => <Pending />);
