import { t } from "i18next";

type Place = Partial<Record<"flow" | "node" | "field", string | null>>;

/** Empty for a script that is used nowhere, and for the agent. */
export const placeName = ({ flow, node, field }: Place) =>
  [flow ?? (field && t("workspace.settings")), node, field].filter(Boolean).join(" › ");
