import { t } from "i18next";

export default function ConversationsPage() {
  return <h1>{t("conversations.title")}</h1>;
}
