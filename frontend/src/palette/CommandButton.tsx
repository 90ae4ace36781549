import { ActionIcon, Button, Group, Tooltip, type ActionIconProps } from "@mantine/core";
import { t } from "i18next";
import { useBot } from "../workspace/context";
import { lookOf, runCommand, type CommandId } from "./commands";
import { Keys } from "./Keys";

interface Props extends Pick<ActionIconProps, "size"> {
  id: CommandId;
  /** Shows the command's name, and not only its icon. */
  named?: boolean;
}

export function CommandButton({ id, size, named }: Props) {
  const bot = useBot();
  const { icon: Glyph, keys: [key] = [] } = lookOf(id);
  const label = t(`commands.${id}`);
  const icon = Glyph && <Glyph size={16} />;
  const keys = key && <Keys keys={key} aria-hidden />;
  const run = () => runCommand(bot, id);
  if (named) {
    return (
      <Button variant="default" fw={500} leftSection={icon} onClick={run}>
        {label}
      </Button>
    );
  }
  return (
    <Tooltip
      label={
        <Group gap="xs">
          {label}
          {keys}
        </Group>
      }
    >
      <ActionIcon aria-label={label} c="dimmed" size={size} onClick={run}>
        {icon}
      </ActionIcon>
    </Tooltip>
  );
}
