import type { rasa as english } from "../en/rasa";
import type { Translation } from "../translation";

export const rasa: Translation<typeof english> = {
  rasa: {
    lead: "Aus einem gezippten Rasa-3-Projekt wird ein neuer Bot. Gelesen werden nur die YAML-Dateien, lassen Sie die Modelle also weg. Ihre Custom Actions laufen weiter auf Ihrem Action-Server.",
    reportLead:
      "Das sollten Sie sich ansehen. Der Bericht erscheint nur jetzt; laden Sie ihn herunter, um ihn zu behalten.",
    whole: "Alles wurde unverändert übernommen.",
    kinds: { to_do: "Zu tun", left_out: "Ausgelassen", changed: "Geändert" },
    download: "Bericht herunterladen",
    open: "Bot öffnen",
  },
};
