import type { PropsWithChildren } from "react";
import { Group, Separator, useDefaultLayout } from "react-resizable-panels";
import classes from "./ui.module.css";

interface SplitProps {
  id: string;
  /** The panels that are shown now; each combination remembers its own sizes. */
  panelIds?: string[];
  orientation?: "horizontal" | "vertical";
}

export function Split({ id, panelIds, orientation, children }: PropsWithChildren<SplitProps>) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, panelIds, onlySaveAfterUserInteractions: true });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {children}
    </Group>
  );
}

export function Divider({ label }: { label: string }) {
  return <Separator className={classes.divider} aria-label={label} />;
}

export function Pane({ label, children }: PropsWithChildren<{ label: string }>) {
  return (
    <section className={classes.pane} aria-label={label}>
      {children}
    </section>
  );
}

export function PaneHeader({ children }: PropsWithChildren) {
  return <div className={classes.paneHeader}>{children}</div>;
}

export function PaneBody({ children }: PropsWithChildren) {
  return <div className={classes.paneBody}>{children}</div>;
}
