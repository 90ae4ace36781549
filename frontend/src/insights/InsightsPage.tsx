import { t } from "i18next";

export default function InsightsPage() {
  return <h1>{t("insights.title")}</h1>;
}
