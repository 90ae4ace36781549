import type { models as english } from "../en/models";
import type { Translation } from "../translation";

export const models: Translation<typeof english> = {
  model: {
    connect: "Modell verbinden",
    named: "Modell: %{model}",
    lead: "Jeder OpenAI-kompatible Server eignet sich. Alle Bots nutzen ihn gemeinsam.",
    back: "Zurück zum Editor",
    none: "Es ist kein Modell verbunden. Formulare lesen Antworten nach Regeln, und LLM-Antworten sind nicht möglich.",
    connected: "Verbunden mit %{model} unter %{url}.",
    fromEnvironment: "Das stammt aus den Umgebungsvariablen des Servers.",
    baseUrl: "Basis-URL",
    baseUrlHint: "Endet meist auf /v1",
    presets: "Bekannte Server",
    key: "API-Schlüssel",
    keyHint: "Er wird nie wieder angezeigt. Lokale Server brauchen selten einen.",
    keyKept: "Leer lassen, um den jetzigen Schlüssel zu behalten",
    model: "Modell",
    modelHint: "Lassen Sie das Feld leer und klicken Sie auf „Testen“, um die Modelle des Servers zu sehen.",
    test: "Testen",
    disconnect: "Trennen",
    listed_zero: "Der Server nennt keine Modelle. Geben Sie einen Modellnamen ein und testen Sie erneut.",
    listed_one: "Der Server nennt ein Modell. Wählen Sie es oben aus und testen Sie erneut.",
    listed_other: "Der Server nennt %{count} Modelle. Wählen Sie oben eines aus und testen Sie erneut.",
    replied: "Das Modell hat in %{milliseconds} ms geantwortet",
    callsTools: "Es ruft Tools auf und kann daher Formulare füllen und Flows wählen.",
    callsNoTools:
      "Es hat kein Tool aufgerufen. LLM-Antworten funktionieren, aber Formulare und die Wahl des Flows brauchen Tool-Aufrufe.",
  },
};
