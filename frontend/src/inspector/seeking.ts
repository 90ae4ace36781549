/** Leads to the input that a URL's `?at=fields.0.max` names. Inputs carry their location, and folds those they hide. */
import { useEffect } from "react";
import { flushSync } from "react-dom";
import { navigate, usePathname, useSearch } from "wouter/use-browser-location";
import { useOpenCanvas } from "../canvas/control";
import { endWide } from "../canvas/wide";
import type { Location } from "../draft/problems";

export const INPUTS = "input:not([type=hidden]), textarea";
/** The settings page may still be loading. */
const PATIENCE_MS = 5000;

export const markAt = (location: Location) => ({ "data-at": location.join(".") });
export const markFold = (locations: Location[]) => ({ "data-hides": locations.map((at) => at.join(".")).join(" ") });

const editor = () => document.querySelector("[data-editor]");
const leadsTo = (outer: string, at: string) => `${at}.`.startsWith(`${outer}.`);

function openFolds(root: Element, at: string) {
  const hides = ({ dataset }: HTMLElement) => dataset.hides?.split(" ").some((outer) => leadsTo(outer, at));
  const closed = [...root.querySelectorAll<HTMLElement>("[data-hides][aria-expanded=false]")].find(hides);
  if (!closed) return;
  flushSync(() => closed.click());
  if (closed.ariaExpanded === "true") openFolds(root, at);
}

function seek(root: Element, at: string) {
  openFolds(root, at);
  const length = ({ dataset }: HTMLElement) => dataset.at?.length ?? 0;
  const [nearest] = [...root.querySelectorAll<HTMLElement>("[data-at]")]
    .filter(({ dataset }) => leadsTo(dataset.at ?? "", at))
    .sort((a, b) => length(b) - length(a));
  if (!nearest) return useOpenCanvas.getState().canvas?.view.focus();
  const inside = nearest.querySelector<HTMLElement>(INPUTS) ?? nearest.querySelector("button");
  const beside = nearest.closest("section")?.querySelector<HTMLElement>(INPUTS);
  (nearest.matches(INPUTS) ? nearest : (inside ?? beside))?.focus({ preventScroll: true });
  nearest.scrollIntoView({ block: "center" });
}

export function useSeeking() {
  const path = usePathname();
  const at = new URLSearchParams(useSearch()).get("at");
  useEffect(() => {
    if (at === null) return;
    const deadline = Date.now() + PATIENCE_MS;
    let frame = requestAnimationFrame(function look() {
      endWide();
      const root = editor();
      if (!root && Date.now() < deadline) frame = requestAnimationFrame(look);
      if (!root) return;
      seek(root, at);
      navigate(path, { replace: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [path, at]);
}

/** What a node says matters more than its id, so its first text comes first. */
export function focusInspector() {
  endWide();
  const first = (selector: string) => editor()?.querySelector<HTMLElement>(selector);
  (first("section + section :is(input, textarea)[data-at]") ?? first(INPUTS) ?? first("button"))?.focus();
}

export function switchPane() {
  if (document.activeElement?.matches("[role=application]")) focusInspector();
  else useOpenCanvas.getState().canvas?.view.focus();
}
