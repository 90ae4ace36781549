import { Redirect, Route, Switch } from "wouter";
import { BotsPage } from "../bots/BotsPage";
import { SessionGate } from "../session/SessionGate";
import { PageFor } from "../team/Restricted";
import { lazilyAtFirst, lazyPage } from "../ui/lazily";
import { Pending } from "../ui/Pending";
import { CrashBoundary } from "./CrashBoundary";
import { paths } from "./paths";

const AdministrationPage = lazyPage(() => import("../team/AdministrationPage"));
const InboxPage = lazyPage(() => import("../inbox/InboxPage"));
const ModelPage = lazyPage(() => import("../model/ModelPage"));
const PasswordPage = lazyPage(() => import("../session/PasswordPage"));
const Workspace = lazilyAtFirst(
  () => import("../workspace/Workspace"),
  () => <Pending />,
);

// Its code travels while the server is asked who is signed in.
if (location.pathname.startsWith(paths.bot(""))) Workspace.preload();

export function App() {
  return (
    <SessionGate>
      <CrashBoundary>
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
      </CrashBoundary>
    </SessionGate>
  );
}
