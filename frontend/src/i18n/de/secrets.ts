import type { secrets as english } from "../en/secrets";
import type { Translation } from "../translation";

export const secrets: Translation<typeof english> = {
  secrets: {
    title: "Geheimnisse und Variablen",
    lead: "Diese Werte bleiben auf diesem Server und gelten sofort. Keine Version und kein Export enthält sie.",
    secret: {
      title: "Geheimnisse",
      lead: 'Verschlüsselt und überall maskiert. Schreiben Sie `{{ secrets.NAME }}` in eine HTTP-Anfrage oder `tracker_api.secret("NAME")` in ein Skript.',
      empty:
        "Noch keine Geheimnisse. Legen Sie API-Schlüssel und Passwörter hier ab, damit sie nicht in Flows, Skripten und Logs stehen.",
      add: "Geheimnis hinzufügen",
      nameExample: "SHOP_KEY",
      valueHint: "Der Wert wird nie wieder angezeigt und lässt sich nur ersetzen.",
    },
    variable: {
      title: "Variablen",
      lead: 'Klartext. Schreiben Sie `{{ variables.NAME }}` in eine beliebige Vorlage oder `tracker_api.variable("NAME")` in ein Skript.',
      empty:
        "Noch keine Variablen. Legen Sie hier ab, was sich zwischen Test- und Produktivserver unterscheidet, etwa die Adresse eines Dienstes.",
      add: "Variable hinzufügen",
      nameExample: "SHOP_URL",
      valueHint: "Alle, die sich anmelden können, sehen den Wert.",
    },
    name: "Name",
    value: "Wert",
    missing: "Auf diesem Server nicht gesetzt",
    lost: "Mit einem anderen TALKLOOM_SECRET_KEY gespeichert. Setzen Sie den Wert neu.",
    unused: "Nicht verwendet",
    onlyLive: "Nur von der Live-Bereitstellung verwendet",
    set: "Setzen",
    setNamed: "%{name} setzen",
    replace: "%{name} ersetzen",
    delete: "Löschen",
    deleteWarning: "Das lässt sich nicht rückgängig machen, und keine Version bringt den Wert zurück.",
    changesLive: "Die Live-Bereitstellung verwendet diesen Wert und erhält den neuen sofort.",
    breaksLive: "Die Live-Bereitstellung verwendet diesen Wert. Schritte, die ihn brauchen, schlagen ab sofort fehl.",
    lacking_one: "Auf diesem Server fehlt %{names}. Schritte, die den Wert verwenden, schlagen fehl.",
    lacking_other: "Auf diesem Server fehlen %{names}. Schritte, die diese Werte verwenden, schlagen fehl.",
    open: "Geheimnisse und Variablen öffnen",
  },
};
