import type { testRuns as english } from "../en/testRuns";
import type { Translation } from "../translation";

export const testRuns: Translation<typeof english> = {
  testRuns: {
    running: "Läuft …",
    notSaved: "Die Tests laufen mit dem gespeicherten Entwurf, und der ließ sich nicht speichern.",
    coverage: {
      title: "Testabdeckung",
      lead: "Öffnen Sie einen Flow, um auf der Arbeitsfläche zu sehen, welche Knoten die Tests erreichen.",
      count: "%{visited} von %{total}",
      nodes: "%{visited} von %{total} Knoten erreicht",
      missed: "Nicht erreicht: %{nodes}",
      hint: "Zeigen, welche Knoten die Tests erreichen",
      noTests: "Schreiben Sie einen Test, um zu sehen, welche Knoten er erreicht",
      rerun: "Der Entwurf hat sich geändert. Tests erneut ausführen",
    },
  },
};
