import { useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Suspense, useEffect } from "react";
import { Route, Switch } from "wouter";
import { watchRenamings } from "../inspector/renaming";
import { knowledgeQuery } from "../knowledge/queries";
import { PageFor } from "../team/Restricted";
import { useMay } from "../team/roles";
import { lazily } from "../ui/lazily";
import { Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { ContentPage } from "./ContentPage";
import { BotContext } from "./context";
import { openBotQuery } from "./openBots";
import { TopBar } from "./TopBar";

const TestsPage = lazily(() => import("../tests/TestsPage"));
const VersionsPage = lazily(() => import("../versions/VersionsPage"));
const ConversationsPage = lazily(() => import("../conversations/ConversationsPage"));
const InsightsPage = lazily(() => import("../insights/InsightsPage"));
const SettingsPage = lazily(() => import("../settings/SettingsPage"));

export default function Workspace({ bot: id }: { bot: string }) {
  const { data: bot, error, refetch } = useQuery(openBotQuery(id));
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
        <Suspense fallback={<Pending />}>
          <Switch>
            <Route path="/bots/:bot/tests/*?" component={TestsPage} />
            <Route path="/bots/:bot/versions/*?" component={VersionsPage} />
            <Route path="/bots/:bot/conversations/*?">
              <PageFor least="agent">
                <ConversationsPage />
              </PageFor>
            </Route>
            <Route path="/bots/:bot/insights" component={InsightsPage} />
            <Route path="/bots/:bot/settings" component={SettingsPage} />
            <Route component={ContentPage} />
          </Switch>
        </Suspense>
      </Shell>
    </BotContext>
  );
}
