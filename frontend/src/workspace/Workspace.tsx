import { useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Route, Switch, useRoute } from "wouter";
import { own } from "../draft/objects";
import { watchRenamings } from "../inspector/renaming";
import { knowledgeQuery } from "../knowledge/queries";
import { PageFor } from "../team/Restricted";
import { useMay } from "../team/roles";
import { lazyPage } from "../ui/lazily";
import { Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { ContentPage } from "./ContentPage";
import { BotContext } from "./context";
import { openBotQuery } from "./openBots";
import { TopBar } from "./TopBar";

const SECTIONS = {
  tests: lazyPage(() => import("../tests/TestsPage")),
  versions: lazyPage(() => import("../versions/VersionsPage")),
  conversations: lazyPage(() => import("../conversations/ConversationsPage")),
  insights: lazyPage(() => import("../insights/InsightsPage")),
  settings: lazyPage(() => import("../settings/SettingsPage")),
};

export default function Workspace({ bot: id }: { bot: string }) {
  const { data: bot, error, refetch } = useQuery(openBotQuery(id));
  // Its code travels along with the draft.
  const section = useRoute("/bots/:bot/:section/*?")[1]?.section ?? "";
  useEffect(() => own<{ preload: () => void }>(SECTIONS, section)?.preload(), [section]);
  // Test results and the palette go by it, on every page.
  useQuery({ ...knowledgeQuery(id), enabled: !!bot, notifyOnChangeProps: [] });
  const mayChat = useMay("author", id);
  useEffect(() => (mayChat ? bot?.chat.connect() : undefined), [bot, mayChat]);
  useEffect(() => bot && watchRenamings(bot), [bot]);
  useWindowEvent("focus", () => void refetch({ cancelRefetch: false }));

  if (!bot) return <Pending error={error} onRetry={refetch} />;
  return (
    <BotContext value={bot}>
      <Shell bar={<TopBar />}>
        <Switch>
          <Route path="/bots/:bot/tests/*?" component={SECTIONS.tests} />
          <Route path="/bots/:bot/versions/*?" component={SECTIONS.versions} />
          <Route path="/bots/:bot/conversations/*?">
            <PageFor least="agent">
              <SECTIONS.conversations />
            </PageFor>
          </Route>
          <Route path="/bots/:bot/insights" component={SECTIONS.insights} />
          <Route path="/bots/:bot/settings" component={SECTIONS.settings} />
          <Route component={ContentPage} />
        </Switch>
      </Shell>
    </BotContext>
  );
}
