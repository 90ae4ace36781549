import { Text, Title } from "@mantine/core";
import { t } from "i18next";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { useBotName } from "../bots/useBotName";
import { useSession } from "../team/roles";
import { PaneHeader } from "../ui/Pane";
import classes from "./inbox.module.css";
import { useNow } from "./useNow";
import { fromNow, nameOf } from "./wording";

const GROUPS = ["mine", "waiting", "others"] as const;

export function InboxList({ inbox: { entries, total }, open }: { inbox: Schemas["Inbox"]; open?: number }) {
  const me = useSession()?.username;
  const botName = useBotName();
  const now = useNow();
  const groupOf = ({ agent }: Schemas["InboxEntry"]) => (agent === me ? "mine" : agent ? "others" : "waiting");

  const row = (entry: Schemas["InboxEntry"]) => (
    <Link
      key={entry.id}
      href={paths.inbox(entry)}
      className={classes.entry}
      aria-current={entry.id === open || undefined}
    >
      <strong>
        {entry.unanswered && <i role="img" aria-label={t("handover.inbox.unanswered")} />}
        {nameOf(entry.customer, entry.id)}
      </strong>
      <small>{fromNow(entry.since, now)}</small>
      <span>{entry.latest_message}</span>
      <small data-wide>
        {botName(entry.bot)}
        {groupOf(entry) === "others" && ` · ${entry.agent}`}
      </small>
    </Link>
  );

  return (
    <nav className={classes.list} aria-label={t("handover.title")}>
      <PaneHeader>
        <Title order={1} size="h3">
          {t("handover.title")}
        </Title>
      </PaneHeader>
      <div>
        {GROUPS.map((group) => {
          const listed = entries.filter((entry) => groupOf(entry) === group);
          return (
            listed.length > 0 && (
              <section key={group}>
                <h2>
                  {t(`handover.inbox.groups.${group}`)} · {listed.length}
                </h2>
                {listed.map(row)}
              </section>
            )
          );
        })}
        {total > entries.length && (
          <Text size="xs" c="dimmed" p="xs">
            {t("handover.inbox.more", { count: total - entries.length })}
          </Text>
        )}
      </div>
    </nav>
  );
}
