import { ActionIcon, Tooltip, type ActionIconProps } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";

interface Props extends ActionIconProps {
  icon: Icon;
  label: string;
  onClick: () => void;
}

export function IconButton({ icon: Glyph, label, ...props }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        aria-label={label}
        c={props.disabled ? undefined : "dimmed"}
        bg={props.disabled ? "transparent" : undefined}
        {...props}
      >
        <Glyph size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
