import { Group, Text } from "@mantine/core";
import type { PropsWithChildren, ReactNode } from "react";
import classes from "./local.module.css";

interface Props {
  name: string;
  detail: ReactNode;
  buttons: ReactNode;
}

export function Row({ name, detail, buttons, children }: PropsWithChildren<Props>) {
  return (
    <li className={classes.row} aria-label={name}>
      <Group justify="space-between" wrap="nowrap">
        <div className={classes.words}>
          <Text fw={500}>{name}</Text>
          <Text size="xs" c="dimmed">
            {detail}
          </Text>
        </div>
        <Group gap="xs" wrap="nowrap" flex="none">
          {buttons}
        </Group>
      </Group>
      {children}
    </li>
  );
}
