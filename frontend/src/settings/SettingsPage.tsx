import { Group, Tabs } from "@mantine/core";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { useSettingsEditing } from "../inspector/useEditing";
import { RedactionPage } from "../redaction/RedactionPage";
import { ResponsesPage } from "../responses/ResponsesPage";
import { EditableBy, PageFor } from "../team/Restricted";
import { useMay } from "../team/roles";
import { lazyPage } from "../ui/lazily";
import { Page } from "../ui/Page";
import { useBot } from "../workspace/context";
import { ProblemMark } from "../workspace/Problems";
import { General } from "./General";
import { pathOfTab, SERVER_TABS, tabOfKey, useTab, type Tab } from "./useTab";

const SERVER_PAGES = {
  secrets: lazyPage(() => import("../secrets/SecretsPage")),
  widget: lazyPage(() => import("../widget-settings/WidgetSettings")),
  integrations: lazyPage(() => import("../integrations/Integrations")),
  team: lazyPage(() => import("../team/BotTeam")),
};

const leastFor = (tab: Tab) => (tab === "secrets" ? "author" : "publisher");

function ServerPage({ tab }: { tab: keyof typeof SERVER_PAGES }) {
  const Shown = SERVER_PAGES[tab];
  return (
    <PageFor least={leastFor(tab)}>
      <Shown />
    </PageFor>
  );
}

export default function SettingsPage() {
  const { id } = useBot();
  const tab = useTab(id);
  const { problems } = useSettingsEditing(() => false);

  const offered = { author: useMay("author"), publisher: useMay("publisher") };
  const serverTab = SERVER_TABS.find((name) => name === tab);

  const heading = (value: Tab, title: string) => (
    <Tabs.Tab key={value} value={value}>
      <Group gap={6}>
        {title}
        <ProblemMark count={problems.filter(({ location }) => tabOfKey(location?.[0]) === value).length} />
      </Group>
    </Tabs.Tab>
  );

  return (
    <Page title={t("workspace.settings")} lead={t(`${serverTab ?? "settings"}.lead`)} width={1040}>
      <Tabs value={tab} onChange={(chosen) => navigate(pathOfTab(id, chosen as Tab))} mt={-12} keepMounted={false}>
        <Tabs.List mb="md">
          {heading("general", t("settings.general"))}
          {heading("responses", t("lists.responses.title"))}
          {heading("redaction", t("redaction.title"))}
          {SERVER_TABS.filter((name) => offered[leastFor(name)] || name === tab).map((name) =>
            heading(name, t(`${name}.title`)),
          )}
        </Tabs.List>
        <Tabs.Panel value="general">
          <EditableBy>
            <General />
          </EditableBy>
        </Tabs.Panel>
        <Tabs.Panel value="responses">
          <EditableBy>
            <ResponsesPage />
          </EditableBy>
        </Tabs.Panel>
        <Tabs.Panel value="redaction">
          <RedactionPage />
        </Tabs.Panel>
        {serverTab && (
          <Tabs.Panel value={tab}>
            <ServerPage tab={serverTab} />
          </Tabs.Panel>
        )}
      </Tabs>
    </Page>
  );
}
