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
