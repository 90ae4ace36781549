import type { access as english } from "../en/access";
import type { Translation } from "../translation";

export const access: Translation<typeof english> = {
  access: {
    roles: {
      viewer: "Lesen",
      agent: "Support",
      author: "Bearbeiten",
      publisher: "Bereitstellen",
      administrator: "Administration",
    },
    readOnly: "Nur lesen",
    readOnlyHint: "Ihre Rolle erlaubt kein Bearbeiten. Wer den Bot bereitstellt, kann das ändern.",
    review: "Prüfen",
    reviewHint: "Sehen Sie, was sich ändern würde. Zum Bereitstellen fehlt Ihnen die Rolle.",
    needs: "Dafür ist die Rolle „%{role}“ nötig",
    noBots: "Bitten Sie jemanden, der einen Bot bereitstellt, um einen Einladungslink.",
    askAdministrator: "Die Administration kann eines verbinden.",
    administration: "Administration",
    changePassword: "Passwort ändern",
  },
};
