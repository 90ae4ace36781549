import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { IconArrowDown, IconArrowUp, IconPlus, IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { memo, type PropsWithChildren } from "react";
import type { Location } from "../draft/problems";
import { IconButton } from "../ui/IconButton";
import classes from "./inspector.module.css";
import { markAt } from "./seeking";

/** Where a section stands: on a page, in the inspector, among the inputs of another, or in a fold of its name. */
export type Level = "page" | "pane" | "inner" | "folded";

const HEADINGS = { page: { order: 2 }, pane: { order: 3 }, inner: { order: 4, fz: "xs", fw: 500 } } as const;

interface SectionProps {
  level?: Level;
  /** What it edits, so that a link can lead here. */
  at?: Location;
  title?: string;
  hint?: string;
  add?: { label: string; onClick: () => void };
}

export function Section({ level = "pane", at, title, hint, add, children }: PropsWithChildren<SectionProps>) {
  return (
    <Stack
      component="section"
      className={level === "pane" ? classes.section : undefined}
      gap={level === "inner" || level === "folded" ? "xs" : "sm"}
      aria-label={title}
      {...(at && markAt(at))}
    >
      {title && (
        <div>
          <Group justify="space-between" wrap="nowrap">
            {level === "folded" ? (
              <Text size="xs" c="dimmed">
                {hint}
              </Text>
            ) : (
              <Title {...HEADINGS[level]}>{title}</Title>
            )}
            {add && (
              <Button
                variant="subtle"
                size="compact-xs"
                fw={500}
                flex="none"
                leftSection={<IconPlus size={14} />}
                onClick={add.onClick}
              >
                {add.label}
              </Button>
            )}
          </Group>
          {hint && level !== "folded" && (
            <Text size="xs" c="dimmed" mt={4}>
              {hint}
            </Text>
          )}
        </div>
      )}
      {children}
    </Stack>
  );
}

interface ItemActionsProps {
  name: string;
  index: number;
  count: number;
  onMove: (to: number) => void;
  onRemove: () => void;
}

/** Reorders or removes one item of a list. */
export function ItemActions({ onMove, onRemove, ...props }: ItemActionsProps) {
  return <Actions {...props} onMove={useCallbackRef(onMove)} onRemove={useCallbackRef(onRemove)} />;
}

/** Three tooltips for each row of a list would be most of what a keystroke costs. */
const Actions = memo(function Actions({ name, index, count, onMove, onRemove }: ItemActionsProps) {
  return (
    <Group gap={0} wrap="nowrap" className={classes.actions}>
      <IconButton
        size="sm"
        icon={IconArrowUp}
        label={t("common.moveUp", { name })}
        disabled={index === 0}
        onClick={() => onMove(index - 1)}
      />
      <IconButton
        size="sm"
        icon={IconArrowDown}
        label={t("common.moveDown", { name })}
        disabled={index === count - 1}
        onClick={() => onMove(index + 1)}
      />
      <IconButton size="sm" icon={IconTrash} label={t("common.remove", { name })} onClick={onRemove} />
    </Group>
  );
});
