import { ActionIcon, Indicator, Tooltip } from "@mantine/core";
import { IconInbox } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { useMayInAnyBot } from "../team/roles";
import { inboxQuery } from "./queries";

/** Shows how many users wait for a person. */
export function InboxLink() {
  const enabled = useMayInAnyBot("agent");
  const waiting = useQuery({ ...inboxQuery, enabled, refetchInterval: 10_000, staleTime: 5000 }).data?.waiting;
  if (!enabled) return null;
  const label = waiting ? t("handover.titleWaiting", { count: waiting }) : t("handover.title");
  return (
    <Indicator label={waiting} disabled={!waiting} color="red.9" size={15} offset={4} fz={10}>
      <Tooltip label={label}>
        <ActionIcon component={Link} href={paths.inbox()} aria-label={label} c="dimmed" display="flex">
          <IconInbox size={18} />
        </ActionIcon>
      </Tooltip>
    </Indicator>
  );
}
