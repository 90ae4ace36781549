import i18next from "i18next";
import { content } from "./en/content";
import { parts } from "./en/parts";
import { studio } from "./en/studio";

const en = { ...studio, ...content, ...parts };

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
    interpolationPrefix: "%{";
    interpolationSuffix: "}";
  }
}

void i18next.init({
  lng: "en",
  fallbackLng: "en",
  resources: { en: { translation: en } },
  initAsync: false,
  // Hints quote the bots' own {{ slot }} syntax, so placeholders need other marks. React does the escaping.
  interpolation: { prefix: "%{", suffix: "}", escapeValue: false },
});
