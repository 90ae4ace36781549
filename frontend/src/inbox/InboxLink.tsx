import { ActionIcon, Indicator, Tooltip } from "@mantine/core";
import { IconInbox } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { inboxQuery } from "./queries";

/** Shows how many users wait for a person. */
export function InboxLink() {
  const { data } = useQuery({ ...inboxQuery, refetchInterval: 10_000, staleTime: 5000 });
  if (!data) return null;
  const label = data.waiting ? t("handover.titleWaiting", { count: data.waiting }) : t("handover.title");
  return (
    <Indicator label={data.waiting} disabled={!data.waiting} color="red.9" size={15} offset={4} fz={10}>
      <Tooltip label={label}>
        <ActionIcon component={Link} href={paths.inbox()} aria-label={label} c="dimmed" display="flex">
          <IconInbox size={18} />
        </ActionIcon>
      </Tooltip>
    </Indicator>
  );
}
