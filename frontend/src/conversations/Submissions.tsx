import { Anchor, Button, Center, EmptyState, Select, Table, Text } from "@mantine/core";
import { IconDownload, IconTable } from "@tabler/icons-react";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { memo } from "react";
import { Link } from "wouter";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { language } from "../i18n/language";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import classes from "./conversations.module.css";
import { PeriodInputs } from "./FilterBar";
import { changeFilters, periodOf, useFilters } from "./filters";
import { inWords } from "./inWords";
import { counted, More } from "./parts";
import { formsQuery, submissionsQuery, type FormQuery } from "./queries";
import { useDownload } from "./useDownload";

type Column = Schemas["SubmissionColumn"];

const alignmentOf = ({ type }: Column) => (type === "integer" || type === "number" ? "right" : undefined);

const Rows = memo(function Rows({ columns, rows }: { columns: Column[]; rows: Schemas["SubmissionRow"][] }) {
  const { id: bot } = useBot();
  return rows.map(({ id, created_at, conversation, answers, user, deployment }) => (
    <Table.Tr key={id}>
      <Table.Td>
        <Anchor
          component={Link}
          href={paths.conversations(bot, conversation)}
          inherit
          title={t("conversations.transcript")}
        >
          {formatTime(created_at)}
        </Anchor>
      </Table.Td>
      {columns.map((column) => {
        const text = inWords(Object.hasOwn(answers, column.name) ? answers[column.name] : null);
        return (
          <Table.Td key={column.name} ta={alignmentOf(column)} title={text}>
            {text}
          </Table.Td>
        );
      })}
      <Table.Td c="dimmed">{user}</Table.Td>
      <Table.Td c="dimmed">#{deployment}</Table.Td>
    </Table.Tr>
  ));
});

function FormTable({ forms, query }: { forms: Schemas["SubmittedForm"][]; query: FormQuery }) {
  const { id: bot } = useBot();
  const table = useInfiniteQuery(submissionsQuery(bot, query));
  const first = table.data?.pages[0];
  // Excel splits a CSV file at the separator of its user's language.
  const separator = language === "de" ? ";" : ",";
  const download = useDownload((format: "csv" | "xlsx") =>
    api.GET("/api/editor/bots/{bot}/submissions/export", {
      params: { path: { bot }, query: { ...query, format, separator } },
      parseAs: "blob",
    }),
  );
  return (
    <div className={classes.submissions}>
      <div className={classes.tools}>
        <Select
          label={t("conversations.submissions.form")}
          className={classes.beside}
          w={280}
          data={forms.map(({ flow, node }, index) => ({ value: String(index), label: `${flow} › ${node}` }))}
          value={String(forms.findIndex(({ flow, node }) => flow === query.flow && node === query.node))}
          onChange={(index) => changeFilters({ flow: forms[Number(index)]?.flow, node: forms[Number(index)]?.node })}
        />
        <PeriodInputs className={classes.beside} />
        <Text size="xs" c="dimmed" ml="auto" role="status">
          {first && t("conversations.submissions.count", counted(first.count))}
        </Text>
        {(["csv", "xlsx"] as const).map((format) => (
          <Button
            key={format}
            variant="default"
            leftSection={<IconDownload size={14} />}
            disabled={!first?.count}
            loading={download.isPending && download.variables === format}
            onClick={() => download.mutate(format)}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </div>
      <ErrorNotice error={table.error ?? download.error} />
      <div className={classes.scrolls} tabIndex={0} aria-busy={table.isFetching}>
        {first && (
          <Table stickyHeader highlightOnHover className={classes.table} aria-label={`${query.flow} › ${query.node}`}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t("conversations.submissions.at")}</Table.Th>
                {first.columns.map((column) => (
                  <Table.Th key={column.name} ta={alignmentOf(column)} title={column.name}>
                    {column.label}
                  </Table.Th>
                ))}
                <Table.Th>{t("conversations.user.id")}</Table.Th>
                <Table.Th>{t("conversations.deployment")}</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {table.data?.pages.map((page, index) => (
                <Rows key={index} columns={first.columns} rows={page.rows} />
              ))}
            </Table.Tbody>
          </Table>
        )}
        {table.isPending && <Pending />}
        {first?.count === 0 && <EmptyState mt="xl" size="sm" title={t("conversations.noMatch")} />}
        <More of={table} />
      </div>
    </div>
  );
}

export function Submissions() {
  const { data: forms, error, refetch } = useQuery(formsQuery(useBot().id));
  const params = useFilters();
  if (!forms) return <Pending error={error} onRetry={refetch} />;
  const form =
    forms.find(({ flow, node }) => flow === params.get("flow") && node === params.get("node")) ??
    forms.toSorted((a, b) => b.submissions - a.submissions)[0];
  if (form) return <FormTable forms={forms} query={{ flow: form.flow, node: form.node, ...periodOf(params) }} />;
  return (
    <Center p="lg" bg="var(--sunken)">
      <EmptyState
        icon={<IconTable />}
        title={t("conversations.submissions.none")}
        description={t("conversations.submissions.noneHint")}
      />
    </Center>
  );
}
