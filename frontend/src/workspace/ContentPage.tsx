import { Center, EmptyState } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconMessageCircle, IconRoute } from "@tabler/icons-react";
import { t } from "i18next";
import { Panel } from "react-resizable-panels";
import { Redirect } from "wouter";
import { paths } from "../app/paths";
import { useWide } from "../canvas/wide";
import { DevChat } from "../chat/DevChat";
import type { Files } from "../draft/files";
import { nodesOf } from "../draft/graph";
import { own } from "../draft/objects";
import { ScriptPage } from "../scripts/ScriptPage";
import { useMay } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { lazily, lazyPage } from "../ui/lazily";
import { Divider, Split } from "../ui/Pane";
import { useBot, useChat, useDraft } from "./context";
import { FlowPage } from "./FlowPage";
import { Sidebar } from "./Sidebar";
import { useSelection } from "./useSelection";
import classes from "./workspace.module.css";

const Cause = lazily(() => import("../chat/DevCause"));
const KnowledgePage = lazyPage(() => import("../knowledge/KnowledgePage"));

/** The largest flow says most about a bot. */
function mainFlow({ flows }: Files): string | undefined {
  return Object.entries(flows).sort(([, a], [, b]) => nodesOf(b).length - nodesOf(a).length)[0]?.[0];
}

function Selected() {
  const bot = useBot();
  const { flow, node, script, knowledge } = useSelection();
  const files = useDraft((state) => state.files);
  useDocumentTitle(t("common.windowTitle", { title: files.settings.name }));

  if (knowledge) return <KnowledgePage />;
  const content = flow && own(files.flows, flow);
  if (content) return <FlowPage flowId={flow} flow={content} nodeId={node} />;
  if (script && own(files.scripts, script) !== undefined) return <ScriptPage key={script} script={script} />;
  const fallback = mainFlow(files);
  if (fallback) return <Redirect to={paths.flow(bot.id, fallback)} replace />;
  return (
    <Center h="100%" p="lg" bg="var(--sunken)">
      <EmptyState icon={<IconRoute />} title={t("flows.none")} description={t("flows.noneHint")} />
    </Center>
  );
}

/** Lies over the flow or script, beside the chat. */
function CauseDrawer() {
  const isOpen = useChat((state) => !!state.inspected);
  return isOpen && <Cause />;
}

export function ContentPage() {
  const { chat } = useBot();
  const mayChat = useMay("author");
  const chatOpen = useChat((state) => state.shown) && mayChat;
  const wide = useWide();
  return (
    <div className={classes.content}>
      <Split id="content" panelIds={[...(wide ? [] : ["sidebar"]), "selected", ...(chatOpen ? ["chat"] : [])]}>
        {!wide && (
          <>
            <Panel id="sidebar" defaultSize={200} minSize={160} maxSize={400} groupResizeBehavior="preserve-pixel-size">
              <Sidebar />
            </Panel>
            <Divider label={t("workspace.resizeSidebar")} />
          </>
        )}
        <Panel id="selected" minSize={540} style={{ position: "relative" }}>
          <Selected />
          <CauseDrawer />
        </Panel>
        {chatOpen && (
          <>
            <Divider label={t("workspace.resizeChat")} />
            <Panel id="chat" defaultSize="23%" minSize={260} maxSize={640}>
              <DevChat />
            </Panel>
          </>
        )}
      </Split>
      {mayChat && !chatOpen && (
        <div className={classes.rail}>
          <IconButton icon={IconMessageCircle} label={t("chat.show")} onClick={() => chat.show(true)} />
        </div>
      )}
    </div>
  );
}
