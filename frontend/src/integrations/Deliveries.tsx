import { Anchor, Button, Checkbox, Group, Modal, Stack, Text } from "@mantine/core";
import { IconAlertCircle, IconBraces, IconCircleCheck, IconClock, IconRefresh } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import { paths } from "../app/paths";
import { CopyBlock } from "../ui/CopyBlock";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import classes from "./integrations.module.css";
import { POLL_MS, useChange, webhooksQuery, type Delivery } from "./queries";

const ICONS = { waiting: IconClock, delivered: IconCircleCheck, failed: IconAlertCircle };
const SOON_MS = 700;

const isImminent = ({ due_at }: Delivery) => !!due_at && Date.parse(due_at) < Date.now() + POLL_MS;
const forDelivery = (bot: string, delivery: number) => ({ params: { path: { bot, delivery } } });

function BodyDialog({ delivery, onClose }: { delivery: Delivery; onClose: () => void }) {
  const bot = useBot().id;
  const { data, error } = useQuery({
    queryKey: ["delivery", bot, delivery.id],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/deliveries/{delivery}", forDelivery(bot, delivery.id))),
  });
  return (
    <Modal opened onClose={onClose} title={delivery.message_id} size="lg">
      <Stack>
        {data ? (
          <CopyBlock label={delivery.event}>{JSON.stringify(JSON.parse(data.body), null, 2)}</CopyBlock>
        ) : (
          <Pending error={error} />
        )}
        {delivery.conversation && (
          <Anchor component={Link} href={paths.conversations(bot, delivery.conversation)}>
            {t("integrations.conversation")}
          </Anchor>
        )}
      </Stack>
    </Modal>
  );
}

function DeliveryRow({ delivery }: { delivery: Delivery }) {
  const path = forDelivery(useBot().id, delivery.id);
  const { state, status, attempts, due_at } = delivery;
  const [isOpen, setIsOpen] = useState(false);
  const again = useChange(() => unwrap(api.POST("/api/editor/bots/{bot}/deliveries/{delivery}/again", path)));
  const Glyph = ICONS[state];
  const facts = [
    status && `HTTP ${status}`,
    attempts && t("integrations.attempts", { count: attempts }),
    attempts && due_at && t("integrations.next", { time: formatTime(due_at) }),
  ];
  return (
    <li className={classes.delivery} data-state={state}>
      <Group gap={6} wrap="nowrap">
        <Glyph size={15} className={classes.mark} />
        {t(`integrations.state.${state}`)}
      </Group>
      <Text ff="monospace" size="xs">
        {delivery.event}
      </Text>
      <Text size="xs" c="dimmed">
        {formatTime(delivery.created_at, "seconds")}
      </Text>
      <div>
        <Text size="xs">{again.error?.message ?? delivery.cause}</Text>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(" · ")}
        </Text>
      </div>
      <Group gap={4} wrap="nowrap">
        <IconButton icon={IconBraces} label={t("integrations.body")} onClick={() => setIsOpen(true)} />
        <IconButton icon={IconRefresh} label={t("integrations.again")} onClick={() => again.mutate()} />
      </Group>
      {isOpen && <BodyDialog delivery={delivery} onClose={() => setIsOpen(false)} />}
    </li>
  );
}

export function Deliveries({ webhook }: { webhook: number }) {
  const bot = useBot().id;
  const [troubled, setTroubled] = useState(false);
  const [pages, setPages] = useState<number[]>([]);
  const params = { path: { bot, webhook }, query: { troubled, before: pages.at(-1) } };
  const { data, error } = useQuery({
    queryKey: [...webhooksQuery(bot).queryKey, params],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/webhooks/{webhook}/deliveries", { params })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.deliveries.some(isImminent) ? SOON_MS : POLL_MS),
  });
  if (!data) return <ErrorNotice error={error} />;
  const last = data.deliveries.at(-1);
  return (
    <>
      {last ? (
        <ul className={classes.deliveries} aria-label={t("integrations.deliveries")}>
          {data.deliveries.map((delivery) => (
            <DeliveryRow key={delivery.id} delivery={delivery} />
          ))}
        </ul>
      ) : (
        <Text size="xs" c="dimmed">
          {t("integrations.none")}
        </Text>
      )}
      {(data.has_older || pages.length > 0 || troubled) && (
        <Group gap="xs">
          <Checkbox
            mr="auto"
            label={t("integrations.troubled")}
            checked={troubled}
            onChange={() => {
              setTroubled(!troubled);
              setPages([]);
            }}
          />
          <Button
            variant="default"
            size="compact-sm"
            disabled={!pages.length}
            onClick={() => setPages(pages.slice(0, -1))}
          >
            {t("integrations.newer")}
          </Button>
          <Button
            variant="default"
            size="compact-sm"
            disabled={!data.has_older}
            onClick={() => last && setPages([...pages, last.id])}
          >
            {t("integrations.older")}
          </Button>
        </Group>
      )}
    </>
  );
}
