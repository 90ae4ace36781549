import { t } from "i18next";

export default function BotTeam() {
  return <h1>{t("team.title")}</h1>;
}
