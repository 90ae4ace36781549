import { Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { t } from "i18next";
import type { PropsWithChildren, ReactNode } from "react";
import classes from "./ui.module.css";

/** The whole window: a bar on top, and the rest. */
export function Shell({ bar, children }: PropsWithChildren<{ bar: ReactNode }>) {
  return (
    <div className={classes.shell}>
      <header className={classes.bar}>{bar}</header>
      <main className={classes.main}>{children}</main>
    </div>
  );
}

interface PageProps {
  title: string;
  lead: string;
  action?: ReactNode;
  width?: number;
}

/** A scrolling column under a heading. */
export function Page({ title, lead, action, width = 640, children }: PropsWithChildren<PageProps>) {
  useDocumentTitle(t("common.windowTitle", { title }));
  return (
    <div className={classes.page}>
      <Stack maw={width} mx="auto" gap="lg">
        <Group justify="space-between" wrap="nowrap">
          <div>
            <Title order={1}>{title}</Title>
            <Text c="dimmed" mt={4}>
              {lead}
            </Text>
          </div>
          {action && <div>{action}</div>}
        </Group>
        {children}
      </Stack>
    </div>
  );
}

export function Sheet({ children }: PropsWithChildren) {
  return <Stack className={classes.sheet}>{children}</Stack>;
}

/** Its children are the sheet's buttons. */
export function SheetHeading({ title, lead, children }: PropsWithChildren<{ title: string; lead: ReactNode }>) {
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <div>
        <Title order={2}>{title}</Title>
        <Text c="dimmed" mt={4}>
          {lead}
        </Text>
      </div>
      {children && (
        <Group gap="xs" flex="none">
          {children}
        </Group>
      )}
    </Group>
  );
}
