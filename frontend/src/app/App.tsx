import { Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { BotsPage } from "../bots/BotsPage";
import { SessionGate } from "../session/SessionGate";
import { lazily } from "../ui/lazily";
import { Pending } from "../ui/Pending";
import { CrashBoundary } from "./CrashBoundary";
import { paths } from "./paths";

const InboxPage = lazily(() => import("../inbox/InboxPage"));
const ModelPage = lazily(() => import("../model/ModelPage"));
const Workspace = lazily(() => import("../workspace/Workspace"));

export function App() {
  return (
    <SessionGate>
      <CrashBoundary>
        <Suspense fallback={<Pending />}>
          <Switch>
            <Route path={paths.home} component={BotsPage} />
            <Route path={paths.model}>{() => <ModelPage />}</Route>
            <Route path="/inbox/:bot?/:id?">{() => <InboxPage />}</Route>
            <Route path="/bots/:bot/*?">{({ bot }) => <Workspace key={bot} bot={bot} />}</Route>
            <Redirect to={paths.home} replace />
          </Switch>
        </Suspense>
      </CrashBoundary>
    </SessionGate>
  );
}
