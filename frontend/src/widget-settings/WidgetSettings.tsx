import { t } from "i18next";

export default function WidgetSettings() {
  return <h1>{t("widget.title")}</h1>;
}
