import { Anchor, Group, Text, Title } from "@mantine/core";
import { IconFileCode, IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { Link, useSearchParams } from "wouter";
import { paths } from "../app/paths";
import { usersOfScript } from "../draft/flows";
import { assign } from "../draft/objects";
import { scriptsOfSlot } from "../draft/scriptUses";
import { IconButton } from "../ui/IconButton";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { useBot, useDraft } from "../workspace/context";
import { ScriptEditor } from "./ScriptEditor";

export function ScriptPage({ script }: { script: string }) {
  const { id, draft } = useBot();
  const [search] = useSearchParams();
  const flows = useDraft((state) => state.files.flows);
  const slots = useDraft((state) => state.files.settings.slots) ?? [];
  const users = [
    ...usersOfScript(flows, script).map(({ flow, node }) => ({
      name: `${flow} › ${node}`,
      href: paths.flow(id, flow, node),
    })),
    ...slots
      .filter((slot) => scriptsOfSlot(slot).includes(script))
      .map(({ name }) => ({ name: `${t("workspace.settings")} › ${name}`, href: paths.settings(id) })),
  ];
  return (
    <Pane label={t("scripts.script")}>
      <PaneHeader>
        <IconFileCode size={16} />
        <Title order={1} size="h3" lineClamp={1}>
          {script}
        </Title>
        <Group flex={1} gap="xs" justify="flex-end" wrap="nowrap" style={{ overflow: "hidden", whiteSpace: "nowrap" }}>
          <Text size="xs" c="dimmed">
            {t(users.length ? "scripts.usedBy" : "scripts.unused")}
          </Text>
          {users.map(({ name, href }) => (
            <Anchor key={name} component={Link} href={href} size="xs">
              {name}
            </Anchor>
          ))}
        </Group>
        <IconButton
          icon={IconTrash}
          label={t("scripts.delete")}
          onClick={() => draft.edit((files) => assign(files.scripts, { [script]: undefined }))}
        />
      </PaneHeader>
      <PaneBody>
        <ScriptEditor script={script} line={Number(search.get("line")) || undefined} />
      </PaneBody>
    </Pane>
  );
}
