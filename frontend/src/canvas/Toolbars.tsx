import { Button, Group, Menu, SimpleGrid, Text, Title } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { t } from "i18next";
import { memo } from "react";
import { flowFile } from "../draft/files";
import { GROUPS, kindsIn } from "../draft/nodes";
import { useHasServer } from "../inspector/useNames";
import { CommandButton } from "../palette/CommandButton";
import { useMay } from "../team/roles";
import { CoverageToggle } from "../tests/coverage";
import { PaneHeader } from "../ui/Pane";
import { HistoryButton } from "../versions/HistoryButton";
import classes from "./Canvas.module.css";
import { KindIcon } from "./KindIcon";
import { addToOpenFlow } from "./NodeStrip";
import { useWide } from "./wide";

export const CanvasHeader = memo(function CanvasHeader({ flowId }: { flowId: string }) {
  const wide = useWide();
  const hasServer = useHasServer();
  const mayEdit = useMay("author");
  return (
    <div className={classes.header}>
      <PaneHeader>
        <Title order={1} size="h3" flex={1} lineClamp={1}>
          {flowId}
        </Title>
        <HistoryButton file={flowFile(flowId)} />
        {mayEdit && <CoverageToggle flowId={flowId} />}
        <CommandButton id={wide ? "narrow" : "widen"} />
        {mayEdit && (
          <Menu position="bottom" width={540}>
            <Menu.Target>
              <Button variant="default" size="compact-sm" fz="xs" aria-label={t("canvas.add")}>
                <IconPlus size={14} />
                <span className={classes.addLabel}>{t("canvas.add")}</span>
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              {GROUPS.map((group) => (
                <div key={group} role="group" aria-label={t(`kindGroups.${group}`)}>
                  <Menu.Label>{t(`kindGroups.${group}`)}</Menu.Label>
                  <SimpleGrid cols={2} spacing={0}>
                    {kindsIn(group, hasServer).map((kind) => (
                      <Menu.Item key={kind} leftSection={<KindIcon kind={kind} />} onClick={() => addToOpenFlow(kind)}>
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
        )}
      </PaneHeader>
    </div>
  );
});

export const ViewControls = memo(function ViewControls() {
  const tidy = useMay("author") ? (["tidy"] as const) : [];
  return (
    <Group gap={0} wrap="nowrap" className={`${classes.floating} ${classes.controls}`}>
      {(["zoomOut", "zoomIn", "fit", ...tidy, "help"] as const).map((id) => (
        <CommandButton key={id} id={id} />
      ))}
    </Group>
  );
});
