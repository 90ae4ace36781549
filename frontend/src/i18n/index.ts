import i18next from "i18next";
import en from "./en";
import { language, rememberLanguage } from "./language";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
    interpolationPrefix: "%{";
    interpolationSuffix: "}";
  }
}

rememberLanguage(language);
document.documentElement.lang = language;

export async function loadWording() {
  const translation = language === "de" ? (await import("./de")).default : en;
  await i18next.init({
    lng: language,
    fallbackLng: "en",
    resources: { en: { translation: en }, [language]: { translation } },
    // Hints quote the bots' own {{ slot }} syntax, so placeholders need other marks. React does the escaping.
    interpolation: { prefix: "%{", suffix: "}", escapeValue: false },
  });
}
