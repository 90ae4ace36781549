/** Which tab of the settings the URL names, be it by `?tab=` or by the input that `?at=` leads to. */
import { useEffect, useState } from "react";
import { navigate, useSearch } from "wouter/use-browser-location";
import { paths } from "../app/paths";

const DRAFT_TABS = ["general", "responses", "redaction"] as const;
/** These hold what belongs to this server, and not to the draft. */
export const SERVER_TABS = ["secrets", "widget", "integrations", "team"] as const;
export type Tab = (typeof DRAFT_TABS)[number] | (typeof SERVER_TABS)[number];

export const tabOfKey = (key: unknown): Tab => (key === "redact" ? "redaction" : key === "responses" ? key : "general");

export const pathOfTab = (bot: string, tab: Tab) => paths.settings(bot) + (tab === "general" ? "" : `?tab=${tab}`);

export function useTab(bot: string): Tab {
  const query = new URLSearchParams(useSearch());
  const at = query.get("at");
  const named = [...DRAFT_TABS, ...SERVER_TABS].find((tab) => tab === query.get("tab"));
  // Seeking clears the query once it has found its input, and the tab must outlast that.
  const [wasSought, setWasSought] = useState<Tab>("general");
  const sought = at !== null ? tabOfKey(at.split(".")[0]) : named ? "general" : wasSought;
  if (sought !== wasSought) setWasSought(sought);
  useEffect(() => {
    if (sought !== "general" && at === null) navigate(pathOfTab(bot, sought), { replace: true });
  }, [bot, sought, at]);
  return named ?? sought;
}
