/** Which tab of the settings the URL names, be it by `?tab=` or by the input that `?at=` leads to. */
import { useEffect, useState } from "react";
import { navigate, useSearch } from "wouter/use-browser-location";
import { paths } from "../app/paths";

/** These hold what belongs to this server, and not to the draft. */
export const SERVER_TABS = ["secrets", "widget", "integrations", "team"] as const;
export type Tab = "general" | "redaction" | (typeof SERVER_TABS)[number];

export const pathOfTab = (bot: string, tab: Tab) => paths.settings(bot) + (tab === "general" ? "" : `?tab=${tab}`);

export function useTab(bot: string): Tab {
  const query = new URLSearchParams(useSearch());
  const at = query.get("at");
  const named = (["redaction", ...SERVER_TABS] as const).find((tab) => tab === query.get("tab"));
  // Seeking clears the query once it has found its input, and the tab must outlast that.
  const [wasSought, setWasSought] = useState(false);
  const isSought = at === null ? wasSought && !named : at.split(".")[0] === "redact";
  if (isSought !== wasSought) setWasSought(isSought);
  useEffect(() => {
    if (isSought && at === null) navigate(pathOfTab(bot, "redaction"), { replace: true });
  }, [bot, isSought, at]);
  return isSought ? "redaction" : (named ?? "general");
}
