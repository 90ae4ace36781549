import { Badge, Group, Text } from "@mantine/core";
import { t } from "i18next";
import { useSession } from "./roles";

export function Name({ username, active }: { username: string; active: boolean }) {
  const isMe = useSession()?.username === username;
  return (
    <Group gap="xs">
      <Text fw={500}>{username}</Text>
      {isMe && <Badge color="gray">{t("team.you")}</Badge>}
      {!active && <Badge color="red">{t("team.inactive")}</Badge>}
    </Group>
  );
}
