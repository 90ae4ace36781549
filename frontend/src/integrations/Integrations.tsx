import { t } from "i18next";

export default function Integrations() {
  return <h1>{t("integrations.title")}</h1>;
}
