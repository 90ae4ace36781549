import { Anchor, Stack, Switch } from "@mantine/core";
import { t } from "i18next";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { own } from "../draft/objects";
import { switchAgent } from "../draft/scripts";
import { isOn } from "../draft/scriptUses";
import { pathOfTab } from "../settings/useTab";
import { Notice } from "../ui/Notice";
import { useBot, useDraft } from "../workspace/context";
import { MissingScript } from "./MissingScript";

/** With `script`, it is on only while that script is the agent, and makes it so. */
export function AgentSwitch({ script, onSwitched }: { script?: string; onSwitched?: () => void }) {
  const { draft, catalog } = useBot();
  const agent = useDraft((state) => state.files.settings.post_processing_agent);
  function toggle(active: boolean) {
    flushSync(() => draft.edit((files) => switchAgent(files, catalog, active, script)));
    onSwitched?.();
  }
  return (
    <Switch
      label={t("scripts.agent.toggle")}
      checked={isOn(agent) && agent.script === (script ?? agent.script)}
      onChange={(event) => toggle(event.target.checked)}
    />
  );
}

/** The bot's one agent, as every node's LLM settings show it. */
export function AgentToggle() {
  const { id, draft, catalog } = useBot();
  const agent = useDraft((state) => state.files.settings.post_processing_agent);
  const exists = useDraft((state) => !agent || own(state.files.scripts, agent.script) !== undefined);
  const frame = useRef<HTMLDivElement>(null);
  return (
    <Stack ref={frame} gap="sm" style={{ scrollMargin: 16 }}>
      <AgentSwitch onSwitched={() => frame.current?.scrollIntoView({ block: "nearest" })} />
      {isOn(agent) && exists && (
        <Notice>
          {t("scripts.agent.note")}
          <Anchor component={Link} href={paths.script(id, agent.script)} display="block" mt={4} inherit>
            {t("scripts.agent.open", { script: agent.script })}
          </Anchor>
          <Anchor component={Link} href={pathOfTab(id, "redaction")} display="block" inherit>
            {t("scripts.agent.orRedact")}
          </Anchor>
        </Notice>
      )}
      {agent && !exists && (
        <MissingScript
          script={agent.script}
          onReplace={() => draft.edit((files) => switchAgent(files, catalog, true))}
        />
      )}
    </Stack>
  );
}
