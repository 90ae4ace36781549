import { Avatar, Badge, Group, Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { own } from "../draft/objects";
import { useMay, useSession } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { formatTime } from "../ui/time";
import classes from "./BotCard.module.css";

export function BotCard({ bot, onDelete }: { bot: Schemas["BotSummary"]; onDelete: () => void }) {
  const live = bot.live_deployment;
  const mayDelete = useMay("publisher", bot.id);
  const session = useSession();
  const role = !session?.administrator && own(session?.roles ?? {}, bot.id);
  return (
    <article className={classes.card}>
      <Group gap="sm" wrap="nowrap">
        <Avatar name={bot.name.replace(/ [&+–-] /g, " ")} color="iris" radius="md" aria-hidden />
        <div className={classes.heading}>
          <Link href={paths.bot(bot.id)} className={classes.name}>
            {bot.name || bot.id}
          </Link>
          <Text size="xs" c="dimmed">
            {t("bots.flows", { count: bot.flow_count })} · {t(`languages.${bot.language}`)}
            {role && ` · ${t(`access.roles.${role}`)}`}
          </Text>
        </div>
        {mayDelete && (
          <IconButton
            className={classes.delete}
            icon={IconTrash}
            label={t("common.deleteNamed", { name: bot.name })}
            onClick={onDelete}
          />
        )}
      </Group>
      <Group justify="space-between" mt="lg" gap="xs">
        <Badge color={live ? "teal" : "gray"}>
          {live ? t("deploy.liveNumber", { number: live }) : t("deploy.never")}
        </Badge>
        <Text size="xs" c="dimmed">
          {formatTime(bot.edited_at)}
        </Text>
      </Group>
    </article>
  );
}
