/** What the lists of people, links, keys and the audit log have in common. */
import { Table, VisuallyHidden } from "@mantine/core";
import { t } from "i18next";
import type { PropsWithChildren, ReactNode } from "react";
import { Sheet, SheetHeading } from "../ui/Page";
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
        <SheetHeading title={title} lead={lead}>
          {action}
        </SheetHeading>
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
