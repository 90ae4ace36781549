import { Button, Group, Menu, SimpleGrid, Text, Title } from "@mantine/core";
import { IconFocusCentered, IconMinus, IconPlus, IconSitemap } from "@tabler/icons-react";
import { Panel, useReactFlow, type FitViewOptions } from "@xyflow/react";
import { t } from "i18next";
import { NODE_GROUPS } from "../draft/nodes";
import { IconButton } from "../ui/IconButton";
import { PaneHeader } from "../ui/Pane";
import classes from "./Canvas.module.css";
import { KindIcon } from "./KindIcon";
import { useFlowEdits } from "./useFlowEdits";

export const FIT: FitViewOptions = { maxZoom: 1, padding: { x: "24px", top: "24px", bottom: "56px" } };

export function CanvasHeader({ flowId, selected }: { flowId: string; selected: string | undefined }) {
  const edits = useFlowEdits(flowId);
  return (
    <PaneHeader>
      <Title order={1} size="h3" flex={1} lineClamp={1}>
        {flowId}
      </Title>
      <Menu position="bottom" width={540}>
        <Menu.Target>
          <Button variant="default" size="compact-sm" fz="xs" leftSection={<IconPlus size={14} />}>
            {t("canvas.add")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {(["talk", "work", "steer"] as const).map((group) => (
            <div key={group} role="group" aria-label={t(`kindGroups.${group}`)}>
              <Menu.Label>{t(`kindGroups.${group}`)}</Menu.Label>
              <SimpleGrid cols={2} spacing={0}>
                {NODE_GROUPS[group].map((kind) => (
                  <Menu.Item
                    key={kind}
                    leftSection={<KindIcon kind={kind} />}
                    onClick={() => edits.add(kind, selected)}
                  >
                    <Text fw={500}>{t(`kinds.${kind}`)}</Text>
                    <Text size="xs" c="dimmed">
                      {t(`kindHints.${kind}`)}
                    </Text>
                  </Menu.Item>
                ))}
              </SimpleGrid>
            </div>
          ))}
        </Menu.Dropdown>
      </Menu>
    </PaneHeader>
  );
}

export function ZoomControls({ onTidy }: { onTidy: () => void }) {
  const view = useReactFlow();
  function tidy() {
    onTidy();
    void view.fitView(FIT);
  }
  return (
    <Panel position="bottom-left" className={classes.controls}>
      <Group gap={0}>
        <IconButton icon={IconMinus} label={t("canvas.zoomOut")} onClick={() => void view.zoomOut()} />
        <IconButton icon={IconPlus} label={t("canvas.zoomIn")} onClick={() => void view.zoomIn()} />
        <IconButton icon={IconFocusCentered} label={t("canvas.fit")} onClick={() => void view.fitView(FIT)} />
        <IconButton icon={IconSitemap} label={t("canvas.tidy")} onClick={tidy} />
      </Group>
    </Panel>
  );
}
