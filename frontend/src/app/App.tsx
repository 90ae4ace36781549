import { Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { BotsPage } from "../bots/BotsPage";
import { SessionGate } from "../session/SessionGate";
import { PageFor } from "../team/Restricted";
import { lazily, lazilyAtFirst } from "../ui/lazily";
import { Pending } from "../ui/Pending";
import { CrashBoundary } from "./CrashBoundary";
import { paths } from "./paths";

const AdministrationPage = lazily(() => import("../team/AdministrationPage"));
const InboxPage = lazily(() => import("../inbox/InboxPage"));
const ModelPage = lazily(() => import("../model/ModelPage"));
const PasswordPage = lazily(() => import("../session/PasswordPage"));
const Workspace = lazilyAtFirst(() => import("../workspace/Workspace"));

export function App() {
  return (
    <SessionGate>
      <CrashBoundary>
        <Suspense fallback={<Pending />}>
          <Switch>
            <Route path={paths.home} component={BotsPage} />
            <Route path={paths.model}>
              <PageFor least="administrator">
                <ModelPage />
              </PageFor>
            </Route>
            <Route path={paths.administration}>
              <PageFor least="administrator">
                <AdministrationPage />
              </PageFor>
            </Route>
            <Route path={paths.password}>{() => <PasswordPage />}</Route>
            <Route path="/inbox/:bot?/:id?">{() => <InboxPage />}</Route>
            <Route path="/bots/:bot/*?">{({ bot }) => <Workspace key={bot} bot={bot} />}</Route>
            <Redirect to={paths.home} replace />
          </Switch>
        </Suspense>
      </CrashBoundary>
    </SessionGate>
  );
}
