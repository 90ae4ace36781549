/** The author's language. It is kept in a cookie, so that the server's messages come in it too. */
export const LANGUAGE_NAMES = { en: "English", de: "Deutsch" };
export type Language = keyof typeof LANGUAGE_NAMES;

const COOKIE = "talkloom_language";
const YEAR_IN_SECONDS = 365 * 24 * 3600;

const chosen = new RegExp(`(?:^|; )${COOKIE}=(\\w+)`).exec(document.cookie)?.[1];

export const language =
  [chosen, ...navigator.languages]
    .map((tag) => tag?.slice(0, 2))
    .find((code): code is Language => !!code && code in LANGUAGE_NAMES) ?? "en";

export function rememberLanguage(code: Language) {
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}

export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];

/** The journal carries unsaved edits over the reload. */
export function switchLanguage(code: Language) {
  rememberLanguage(code);
  location.reload();
}
