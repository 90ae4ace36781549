import { Anchor, Button, Group, Text } from "@mantine/core";
import { IconPencil, IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { Link } from "wouter";
import { pathOfPlace } from "../app/paths";
import { IconButton } from "../ui/IconButton";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import { placeName } from "../workspace/Problems";
import type { Value } from "./queries";
import classes from "./secrets.module.css";

interface Props {
  value: Value;
  onChange: () => void;
  onDelete: () => void;
}

export function ValueRow({ value, onChange, onDelete }: Props) {
  const { id } = useBot();
  const { name, state, uses } = value;
  return (
    <li className={classes.row} aria-label={name}>
      <Text ff="monospace" fw={600}>
        {name}
      </Text>
      <div>
        {state === "set" ? (
          <Text ff="monospace" lineClamp={2}>
            {value.value ?? "••••••••"}
          </Text>
        ) : (
          <Text c="var(--mantine-color-error)">{t(`secrets.${state}`)}</Text>
        )}
        {value.changed_at && (
          <Text size="xs" c="dimmed">
            {value.author} · {formatTime(value.changed_at)}
          </Text>
        )}
      </div>
      <div className={classes.uses}>
        {uses.map((use, index) => (
          <Anchor key={index} component={Link} href={pathOfPlace(id, use)} size="xs">
            {placeName(use)}
          </Anchor>
        ))}
        {!uses.length && (
          <Text size="xs" c="dimmed">
            {t(value.is_live ? "secrets.onlyLive" : "secrets.unused")}
          </Text>
        )}
      </div>
      <Group gap={4} justify="flex-end" wrap="nowrap">
        {state === "set" ? (
          <IconButton icon={IconPencil} label={t("secrets.replace", { name })} onClick={onChange} />
        ) : (
          <Button size="compact-sm" variant="light" aria-label={t("secrets.setNamed", { name })} onClick={onChange}>
            {t("secrets.set")}
          </Button>
        )}
        {state !== "missing" && (
          <IconButton icon={IconTrash} label={t("common.deleteNamed", { name })} onClick={onDelete} />
        )}
      </Group>
    </li>
  );
}
