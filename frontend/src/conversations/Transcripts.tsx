import { Button, Center, EmptyState, Text } from "@mantine/core";
import { IconMessages, IconSearchOff } from "@tabler/icons-react";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import type { KeyboardEvent } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { language } from "../i18n/language";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import classes from "./conversations.module.css";
import { FilterBar } from "./FilterBar";
import { queryOf, useFilters, withQuery } from "./filters";
import { counted, Flags, More, type Summary } from "./parts";
import { conversationsQuery, countQuery } from "./queries";
import { Reading } from "./Reading";

function shortTime(iso: string) {
  const [moment, now] = [new Date(iso), new Date()];
  if (moment.toDateString() === now.toDateString()) return moment.toLocaleTimeString(language, { timeStyle: "short" });
  const year = moment.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return moment.toLocaleDateString(language, { day: "numeric", month: "short", year });
}

function Row({ summary, href, current }: { summary: Summary; href: string; current: boolean }) {
  const { first_message, last_at, excerpt, channel, turns, user, flags } = summary;
  const facts = [t(`conversations.channels.${channel}`), t("conversations.turns", counted(turns)), user];
  return (
    <li>
      <Link href={href} className={classes.row} aria-current={current ? "page" : undefined}>
        <span className={classes.line}>
          <strong data-empty={!first_message || undefined}>{first_message || t("conversations.silent")}</strong>
          <time dateTime={last_at} title={formatTime(last_at)}>
            {shortTime(last_at)}
          </time>
        </span>
        {excerpt.length > 0 && (
          <span className={classes.excerpt}>
            {excerpt.map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part))}
          </span>
        )}
        <span className={classes.marks}>
          <small>{facts.filter(Boolean).join(" · ")}</small>
          <Flags flags={flags} />
        </span>
      </Link>
    </li>
  );
}

function stepThrough(event: KeyboardEvent) {
  const item = (event.target as Element).closest("li");
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  const link = next?.querySelector("a");
  if (!link) return;
  event.preventDefault();
  link.focus();
  link.click();
}

export function Transcripts({ chosen }: { chosen?: number }) {
  const { id } = useBot();
  const params = useFilters();
  const query = queryOf(params);
  const list = useInfiniteQuery(conversationsQuery(id, query));
  // After the list, which it would otherwise slow down.
  const count = useQuery({ ...countQuery(id, query), enabled: list.hasNextPage && !list.isPlaceholderData }).data
    ?.count;
  const rows = list.data?.pages.flatMap((page) => page.conversations);
  const total = list.hasNextPage ? count : rows?.length;
  const found = rows?.find((row) => row.id === chosen)?.excerpt.filter((_, index) => index % 2) ?? [];
  const hasNone = rows?.length === 0 && !list.isPlaceholderData;
  return (
    <div className={classes.split}>
      <section className={classes.list} aria-label={t("conversations.transcripts")}>
        <FilterBar />
        <Text size="xs" c="dimmed" className={classes.count} role="status">
          {total !== undefined && !list.isPlaceholderData && t("conversations.count", counted(total))}
        </Text>
        <div key={String(params)} className={classes.scrolls} aria-busy={list.isFetching}>
          <ErrorNotice error={list.error} />
          {list.isPending && <Pending />}
          {hasNone && params.size > 0 && (
            <EmptyState mt="xl" size="sm" icon={<IconSearchOff />} title={t("conversations.noMatch")}>
              <Button variant="default" component={Link} href={paths.conversations(id, chosen)}>
                {t("conversations.showAll")}
              </Button>
            </EmptyState>
          )}
          <ul onKeyDown={stepThrough}>
            {rows?.map((row) => (
              <Row
                key={row.id}
                summary={row}
                href={withQuery(paths.conversations(id, row.id), params)}
                current={row.id === chosen}
              />
            ))}
          </ul>
          <More of={list} />
        </div>
      </section>
      {chosen ? (
        <Reading key={chosen} conversation={chosen} found={found} />
      ) : (
        <Center p="lg" bg="var(--sunken)">
          <EmptyState
            icon={<IconMessages />}
            title={t(hasNone && !params.size ? "conversations.none" : "conversations.choose")}
            description={t(hasNone && !params.size ? "conversations.noneHint" : "conversations.chooseHint")}
          />
        </Center>
      )}
    </div>
  );
}
