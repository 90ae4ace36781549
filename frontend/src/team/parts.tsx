/** What the lists of people, links, keys and the audit log have in common. */
import { Button, Group, Modal, Stack, Table, Text, Title, VisuallyHidden } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import type { PropsWithChildren, ReactNode } from "react";
import { CopyBlock } from "../ui/CopyBlock";
import { DialogButtons } from "../ui/DialogButtons";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Sheet } from "../ui/Page";
import { refreshTeams } from "./queries";
import classes from "./team.module.css";

interface BlockProps {
  title: string;
  lead: string;
  action?: ReactNode;
}

export function Block({ title, lead, action, children }: PropsWithChildren<BlockProps>) {
  return (
    <section aria-label={title}>
      <Sheet>
        <Group justify="space-between" align="flex-start" wrap="nowrap">
          <div>
            <Title order={2}>{title}</Title>
            <Text c="dimmed" mt={4}>
              {lead}
            </Text>
          </div>
          <Group gap="xs" flex="none">
            {action}
          </Group>
        </Group>
        {children}
      </Sheet>
    </section>
  );
}

/** A last column without a heading holds the rows' buttons. */
export function Rows({ headings, children }: PropsWithChildren<{ headings: string[] }>) {
  return (
    <Table className={classes.rows}>
      <Table.Thead>
        <Table.Tr>
          {headings.map((heading) => (
            <Table.Th key={heading}>{heading || <VisuallyHidden>{t("team.actions")}</VisuallyHidden>}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>{children}</Table.Tbody>
    </Table>
  );
}

export function Row({ cells, buttons }: { cells: ReactNode[]; buttons?: ReactNode }) {
  return (
    <Table.Tr>
      {cells.map((cell, index) => (
        <Table.Td key={index}>{cell}</Table.Td>
      ))}
      {buttons !== undefined && <Table.Td className={classes.buttons}>{buttons}</Table.Td>}
    </Table.Tr>
  );
}

/** Its answer may be a link or a key, which is forgotten once it is off the screen. */
export const useChange = <Given = void, Answer = unknown>(change: (given: Given) => Promise<Answer>) =>
  useMutation({ mutationFn: change, gcTime: 0, onSettled: refreshTeams });

export interface Drastic {
  title: string;
  effect: string;
  action: string;
  act: () => Promise<unknown>;
}

export function ConfirmDialog({ title, effect, action, act, onClose }: Drastic & { onClose: () => void }) {
  const change = useChange(act);
  return (
    <Modal opened onClose={onClose} title={title} size="sm">
      <Stack>
        <Text>{effect}</Text>
        <ErrorNotice error={change.error} />
        <DialogButtons onCancel={onClose}>
          <Button
            color="red.8"
            loading={change.isPending}
            onClick={() => change.mutate(undefined, { onSuccess: onClose })}
          >
            {action}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}

interface MakeProps {
  title: string;
  /** What is made, and how to treat it. */
  label: string;
  advice: string;
  make: () => Promise<string>;
  ready?: boolean;
  onClose: () => void;
}

/** A form, and then the link or key that it has made, which nothing can show again. */
export function MakeDialog({
  title,
  label,
  advice,
  make,
  ready = true,
  onClose,
  children,
}: PropsWithChildren<MakeProps>) {
  const made = useChange(make);
  return (
    <Modal opened onClose={onClose} title={title} size={520} closeOnClickOutside={!made.data}>
      {made.data ? (
        <Stack>
          <CopyBlock label={label}>{made.data}</CopyBlock>
          <Notice>{advice}</Notice>
          <Button ml="auto" autoFocus onClick={onClose}>
            {t("common.done")}
          </Button>
        </Stack>
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            made.mutate();
          }}
        >
          <Stack>
            {children}
            <ErrorNotice error={made.error} />
            <DialogButtons onCancel={onClose}>
              <Button type="submit" disabled={!ready} loading={made.isPending}>
                {t("common.create")}
              </Button>
            </DialogButtons>
          </Stack>
        </form>
      )}
    </Modal>
  );
}
