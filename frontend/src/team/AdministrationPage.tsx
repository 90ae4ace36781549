import { Tabs } from "@mantine/core";
import { t } from "i18next";
import { useSearchParams } from "wouter";
import { HomeBar } from "../bots/HomeBar";
import { Page, Shell } from "../ui/Page";
import { AuditLog } from "./AuditLog";
import { Keys } from "./Keys";
import { People } from "./People";

export default function AdministrationPage() {
  const [search, setSearch] = useSearchParams();
  const tabs = [
    { name: "people", title: t("team.people"), content: <People /> },
    { name: "keys", title: t("team.keys.title"), content: <Keys /> },
    { name: "audit", title: t("team.audit.title"), content: <AuditLog /> },
  ];
  const shown = tabs.find(({ name }) => name === search.get("tab"))?.name ?? "people";
  return (
    <Shell bar={<HomeBar />}>
      <Page title={t("access.administration")} lead={t("team.administrationLead")} width={1040}>
        <Tabs value={shown} onChange={(tab) => setSearch({ tab: tab ?? "" })} mt={-12} keepMounted={false}>
          <Tabs.List mb="md">
            {tabs.map(({ name, title }) => (
              <Tabs.Tab key={name} value={name}>
                {title}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {tabs.map(({ name, content }) => (
            <Tabs.Panel key={name} value={name}>
              {content}
            </Tabs.Panel>
          ))}
        </Tabs>
      </Page>
    </Shell>
  );
}
