import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Route, Switch } from "wouter";
import { SettingsPage } from "../settings/SettingsPage";
import { Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { VersionsPage } from "../versions/VersionsPage";
import { ConflictDialog } from "./ConflictDialog";
import { ContentPage } from "./ContentPage";
import { BotContext } from "./context";
import { openBotQuery } from "./openBots";
import { TopBar } from "./TopBar";

export default function Workspace({ bot: id }: { bot: string }) {
  const { data: bot, error, refetch } = useQuery(openBotQuery(id));
  useEffect(() => bot?.chat.connect(), [bot]);

  if (!bot) return <Pending error={error} onRetry={refetch} />;
  return (
    <BotContext value={bot}>
      <Shell bar={<TopBar />}>
        <Switch>
          <Route path="/bots/:bot/versions" component={VersionsPage} />
          <Route path="/bots/:bot/settings" component={SettingsPage} />
          <Route component={ContentPage} />
        </Switch>
      </Shell>
      <ConflictDialog />
    </BotContext>
  );
}
