import { Center, EmptyState } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconInbox } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useParams } from "wouter";
import { HomeBar } from "../bots/HomeBar";
import { Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { Attending } from "./Attending";
import classes from "./inbox.module.css";
import { InboxList } from "./InboxList";
import { inboxQuery } from "./queries";

export default function InboxPage() {
  const { bot, id } = useParams<{ bot?: string; id?: string }>();
  // In the background too, where the count in the tab's title calls the agent back.
  const { data, error, refetch } = useQuery({
    ...inboxQuery,
    refetchInterval: 2000,
    refetchIntervalInBackground: true,
  });
  const title = t("common.windowTitle", { title: t("handover.title") });
  useDocumentTitle(data?.calling ? `(${data.calling}) ${title}` : title);
  const open = bot && Number(id) ? { bot, id: Number(id) } : undefined;
  return (
    <Shell bar={<HomeBar />}>
      {data ? (
        <div className={classes.inbox} data-listing={(!open && data.total > 0) || undefined}>
          <InboxList inbox={data} open={open?.id} />
          {open ? (
            <Attending key={open.id} {...open} />
          ) : (
            <Center p="lg" bg="var(--sunken)">
              <EmptyState
                icon={<IconInbox />}
                title={t(data.total ? "handover.inbox.choose" : "handover.inbox.empty")}
                description={t(data.total ? "handover.inbox.chooseHint" : "handover.inbox.emptyHint")}
                maw={420}
              />
            </Center>
          )}
        </div>
      ) : (
        <Pending error={error} onRetry={refetch} />
      )}
    </Shell>
  );
}
