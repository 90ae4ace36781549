import { ActionIcon, Box, Button, Text, Title } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { NotFound, queryClient } from "../api/client";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { Messages } from "../chat/Messages";
import { useFollow } from "../chat/useFollow";
import { useSession } from "../team/roles";
import { ErrorNotice, Notice } from "../ui/Notice";
import { PaneHeader } from "../ui/Pane";
import { Pending } from "../ui/Pending";
import { randomId } from "../ui/randomId";
import { AnswerBox } from "./AnswerBox";
import { Facts } from "./Facts";
import classes from "./inbox.module.css";
import { act, followedQuery, inboxQuery, type Opened } from "./queries";
import { useNow } from "./useNow";
import { fromNow, nameOf } from "./wording";

function Log({ turns }: Pick<Schemas["InboxNews"], "turns">) {
  const { content, ...box } = useFollow();
  return (
    <div {...box} className={classes.log} role="log" aria-label={t("handover.inbox.conversation")}>
      <div ref={content}>
        <Messages turns={turns} />
      </div>
    </div>
  );
}

export function Attending(opened: Opened) {
  const me = useSession()?.username;
  const { data, error, refetch } = useQuery(followedQuery(opened));
  const now = useNow();
  const deed = useMutation({
    mutationFn: (body: Schemas["Deed"]) => act(opened, body),
    onSettled: () => void queryClient.invalidateQueries(inboxQuery),
  });
  if (error instanceof NotFound) return <Pending error={error} />; // erased, so its words must go here too
  if (!data?.standing) return <Pending error={error} onRetry={refetch} />;

  const { handover, customer } = data.standing;
  const press = (what: Schemas["Deed"]["do"]) => ({
    disabled: deed.isPending,
    onClick: () => deed.mutate({ id: randomId(), do: what }),
  });
  return (
    <div className={classes.attending}>
      <section className={classes.talk}>
        <PaneHeader>
          <ActionIcon component={Link} href={paths.inbox()} aria-label={t("handover.title")} className={classes.back}>
            <IconArrowLeft size={16} />
          </ActionIcon>
          <Title order={2} size="h3" lineClamp={1}>
            {nameOf(customer, opened.id)}
          </Title>
          <Text size="xs" c="dimmed" className={classes.standing} truncate>
            {handover?.agent && handover.agent !== me && `${t("handover.inbox.with", { agent: handover.agent })} · `}
            {handover && t("handover.inbox.resumes", { when: fromNow(handover.until, now) })}
          </Text>
          {handover && handover.agent !== me && (
            <Button {...press("attend")}>
              {t(handover.agent ? "handover.inbox.takeOver" : "handover.inbox.join")}
            </Button>
          )}
          {handover && (
            <Button variant="default" {...press("hand_back")}>
              {t("handover.inbox.handBack")}
            </Button>
          )}
        </PaneHeader>
        <Log turns={data.turns} />
        <Box className={classes.foot}>
          <ErrorNotice error={deed.error ?? error} />
          {!handover && <Notice>{t("handover.inbox.ended")}</Notice>}
          <AnswerBox
            conversation={opened.id}
            isOpen={!!handover}
            send={(id, text) => deed.mutateAsync({ id, do: "attend", text })}
          />
        </Box>
      </section>
      <Facts {...opened} standing={data.standing} />
    </div>
  );
}
