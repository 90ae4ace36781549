import { t } from "i18next";

export default function InboxPage() {
  return <h1>{t("handover.title")}</h1>;
}
