import { Button, Group, Select, Text, TextInput } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { own } from "../draft/objects";
import { ErrorNotice } from "../ui/Notice";
import { formatTime } from "../ui/time";
import { Block, Row, Rows } from "./parts";

type Filter = Partial<Record<"actor" | "action" | "of_bot", string>>;

/** An action is a thing and what became of it. A word that the catalogue lacks is shown as it is. */
function worded(action: string) {
  const words = t("team.audit.words", { returnObjects: true });
  return action
    .split(".")
    .map((word) => own<string>(words, word) ?? word.replaceAll("_", " "))
    .join(" ")
    .replace(/^./, (first) => first.toUpperCase());
}

/** The details of a role or an invitation end in the role's id: "ada: author", or for an invitation that alone. */
function details({ action, subject }: { action: string; subject: string }) {
  const pattern = own({ role: /(?<=: )\w+$/, invitation: /(?<=^|: )\w+$/ }, action.split(".")[0] ?? "");
  const roles = t("access.roles", { returnObjects: true });
  return pattern ? subject.replace(pattern, (role) => own<string>(roles, role) ?? role) : subject;
}

/** The end of that day here. A year that is still being typed gives none. */
const endOf = (day: string) => (/^2\d{3}-/.test(day) ? new Date(`${day}T23:59:59.999`).toISOString() : undefined);

/** Of one bot, or else of the whole server. */
export function AuditLog({ bot }: { bot?: string }) {
  const [filter, setFilter] = useState<Filter>({});
  const [day, setDay] = useState("");
  const wanted = { ...filter, until: endOf(day) };
  const { data, error, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery({
    queryKey: ["team", bot, "audit", wanted],
    queryFn({ pageParam: before }) {
      const query = { ...wanted, before };
      return unwrap(
        bot
          ? api.GET("/api/editor/bots/{bot}/audit", { params: { path: { bot }, query } })
          : api.GET("/api/editor/audit", { params: { query } }),
      );
    },
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (last) => (last.has_more ? last.entries.at(-1)?.id : undefined),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const choices = data?.pages[0]?.choices;
  const entries = data?.pages.flatMap((page) => page.entries);
  const choice = (key: keyof Filter, values: string[] = [], labelOf = (value: string) => value) => (
    <Select
      flex={1}
      searchable
      clearable
      clearButtonProps={{ "aria-label": t("team.audit.any") }}
      label={t(`team.audit.${key}`)}
      placeholder={t("team.audit.any")}
      data={values.map((value) => ({ value, label: labelOf(value) }))}
      value={filter[key] ?? null}
      onChange={(value) => setFilter({ ...filter, [key]: value ?? undefined })}
    />
  );
  const columns = ["at", "actor", "action", ...(bot ? [] : (["of_bot"] as const)), "subject"] as const;
  return (
    <Block title={t("team.audit.title")} lead={t("team.audit.lead")}>
      <Group gap="xs">
        {choice("actor", choices?.actors)}
        {choice("action", choices?.actions, worded)}
        {!bot && choice("of_bot", choices?.bots)}
        <TextInput
          type="date"
          label={t("team.audit.until")}
          value={day}
          onChange={(event) => setDay(event.target.value)}
        />
      </Group>
      <ErrorNotice error={error} />
      {entries?.length === 0 && <Text c="dimmed">{t("team.audit.none")}</Text>}
      {!!entries?.length && (
        <Rows headings={columns.map((column) => t(`team.audit.${column}`))}>
          {entries.map((entry) => (
            <Row
              key={entry.id}
              cells={[
                <time>{formatTime(entry.at, "seconds")}</time>,
                entry.actor || "–",
                worded(entry.action),
                ...(bot ? [] : [entry.bot]),
                details(entry),
              ]}
            />
          ))}
        </Rows>
      )}
      {hasNextPage && (
        <Button variant="subtle" loading={isFetchingNextPage} onClick={() => void fetchNextPage()}>
          {t("team.audit.older")}
        </Button>
      )}
    </Block>
  );
}
