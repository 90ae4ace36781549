import type { handover as english } from "../en/handover";
import type { Translation } from "../translation";

export const handover: Translation<typeof english> = {
  handover: {
    title: "Posteingang",
    titleWaiting: "Posteingang: %{count} in der Warteschlange",
    node: {
      pauses: "Der Bot wartet auf einen Menschen",
      textHint: "Wird zu Beginn des Wartens gesendet. Ohne Text sagt ein eingebauter Satz, dass jemand gerufen wird.",
      minutes: "Minuten, die auf einen Menschen gewartet wird",
      saySo: "Das sagen und den Flow beenden",
      handedBack: "Nach der Rückgabe",
    },
    rehearse: {
      lead: "Der Bot wartet. Wählen Sie, wie es weitergeht:",
      label: "Was daraus wird",
      steps: { joined: "Ein Mensch kommt dazu", handed_back: "Ein Mensch gibt zurück", timed_out: "Niemand kommt" },
    },
    inbox: {
      empty: "Niemand wartet",
      emptyHint:
        "Ein Gespräch landet hier, wenn es einen Übergabe-Knoten erreicht oder ein Skript den Slot escalate_to_human setzt.",
      choose: "Wählen Sie ein Gespräch",
      chooseHint: "Mit der ersten Antwort nehmen Sie es an. Der Bot schweigt, bis Sie es zurückgeben.",
      groups: { mine: "Ihre", waiting: "Wartend", others: "Bei anderen" },
      more: "und %{count} weitere",
      visitor: "Gast %{id}",
      unanswered: "Unbeantwortet",
      resumes: "Der Bot übernimmt %{when}",
      with: "Bei %{agent}",
      ended: "Der Bot hat dieses Gespräch wieder übernommen.",
      join: "Gespräch annehmen",
      takeOver: "Übernehmen",
      handBack: "An den Bot zurückgeben",
      answer: "Ihre Antwort",
      customer: "Angemeldete Person",
      slots: "Slots",
      noSlots: "Bisher keine.",
      conversation: "Gespräch",
      details: "Details",
      transcript: "Ganzer Verlauf",
    },
    did: {
      began: "Der Bot hat einen Menschen gerufen",
      joined: "%{agent} ist dazugekommen",
      handed_back: "An den Bot zurückgegeben",
      timed_out: "Niemand kam rechtzeitig",
      left: "Die Person wartet nicht mehr",
    },
    unclaimed: "Kein Flow hat diese Nachricht übernommen",
    consent: "Dem Datenschutzhinweis zugestimmt",
  },
};
