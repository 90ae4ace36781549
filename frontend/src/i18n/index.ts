import i18next from "i18next";
import type all from "./en";
import { language, rememberLanguage } from "./language";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof all };
    interpolationPrefix: "%{";
    interpolationSuffix: "}";
  }
}

rememberLanguage(language);
document.documentElement.lang = language;

export async function loadWording() {
  const first = await (language === "de" ? import("./de/bundles/first") : import("./en/bundles/first"));
  await i18next.init({
    lng: language,
    fallbackLng: false,
    resources: { [language]: { translation: first.default } },
    // Hints quote the bots' own {{ slot }} syntax, so placeholders need other marks. React does the escaping.
    interpolation: { prefix: "%{", suffix: "}", escapeValue: false },
  });
}

export async function loadLaterWording() {
  const later = await (language === "de" ? import("./de/bundles/later") : import("./en/bundles/later"));
  i18next.addResourceBundle(language, "translation", later.default);
}
