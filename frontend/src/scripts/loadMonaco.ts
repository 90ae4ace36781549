import { language } from "../i18n/language";

export async function loadMonaco() {
  // Monaco reads its own wording once, as it loads.
  if (language === "de") await import("monaco-editor/nls/lang/de");
  return import("./monaco");
}
