import type { localModel as english } from "../en/localModel";
import type { Translation } from "../translation";

export const localModel: Translation<typeof english> = {
  localModel: {
    title: "Lokales Modell",
    lead: "Läuft auf diesem Server, ohne Konto und ohne Schlüssel. Was es liest, bleibt hier.",
    install: "Dafür wird llama.cpp gebraucht. Führen Sie dies auf dem Server aus; diese Karte bemerkt es von selbst:",
    installCommand: "Befehl zum Installieren von llama.cpp",
    recommended: "Empfohlen · %{size} · braucht etwa 5 GB RAM · %{licence}",
    downloadAndStart: "Herunterladen und starten",
    another: "Ein anderes GGUF-Modell",
    anotherExample: "Besitzer/Repository/Datei.gguf oder Link",
    download: "Herunterladen",
    upload: "Datei hochladen",
    folder: "Downloads kommen von Hugging Face. Sie können eine Datei auch hier ablegen:",
    transfer: {
      download: "Wird heruntergeladen",
      upload: "Wird hochgeladen",
      checking: "Wird geprüft",
      interrupted: "Unterbrochen",
    },
    amount: "%{received} von %{size}",
    resume: "Fortsetzen",
    chooseAgain: "Datei erneut wählen",
    phase: {
      stopped: "Gestoppt",
      loading: "Wird geladen",
      running: "Läuft als Verbindung „local“",
      failed: "Ausgefallen",
    },
    gone: "die Datei fehlt",
    start: "Starten",
    stop: "Stoppen",
    restarted: "Es wurde nach einem Absturz neu gestartet. %{problem}",
    stoppedButConnected: "Solange es gestoppt ist, scheitern Aufrufe von „local“ oder gehen an deren Ersatzverbindung.",
    log: "Protokoll",
    delete: "Datei löschen",
    deleteTitle: "Dieses Modell löschen?",
    deleteWarning: "%{name} wird vom Server gelöscht.",
    deleteDisconnects:
      "Damit entfällt auch die Verbindung „local“. Ist sie der Standard, rückt die nächste Verbindung nach.",
  },
};
