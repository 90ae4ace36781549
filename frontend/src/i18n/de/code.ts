import type { code as english } from "../en/code";
import type { Translation } from "../translation";

export const code: Translation<typeof english> = {
  code: {
    label: "Code von %{script}",
    hints: "Hinweise",
    line: "Zeile %{line}",
    checking: "Wird geprüft …",
    clean: "Keine Fehler gefunden",
    errors_one: "%{count} Fehler",
    errors_other: "%{count} Fehler",
    others_one: "%{count} Hinweis",
    others_other: "%{count} Hinweise",
    leave: "Esc, dann Tab verlässt den Editor",
    format: "Formatieren",
    cannotFormat: "Beheben Sie vor dem Formatieren den Syntaxfehler.",
  },
};
