import { ActionIcon, Badge, Button, Group, Menu, Text } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { ActionDialog } from "../ui/ActionDialog";
import { ErrorNotice } from "../ui/Notice";
import { ConnectionDialog } from "./ConnectionDialog";
import { byName, useChange, type Connection, type Status } from "./connections";
import classes from "./model.module.css";
import { TestResult } from "./TestResult";

interface Props {
  connection: Connection;
  status: Status;
}

export function ConnectionRow({ connection, status }: Props) {
  const { name, model, base_url, fallback, source } = connection;
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const isDefault = name === status.connected?.name;
  const test = useMutation({
    mutationFn: () => unwrap(api.POST("/api/editor/model/connections/{name}/test", byName(name))),
  });
  const choose = useChange(() => unwrap(api.PUT("/api/editor/model/default", { body: { name } })));
  const details = [model, source !== "managed" && base_url, fallback && t("model.fallsBackTo", { name: fallback })];
  function close() {
    setDialog(undefined);
    test.reset();
  }

  return (
    <li className={classes.row} aria-label={name}>
      <Group justify="space-between" wrap="nowrap">
        <div className={classes.words}>
          <Group gap="xs">
            <Text fw={600}>{name}</Text>
            {isDefault && <Badge>{t("model.default")}</Badge>}
            {source !== "saved" && <Badge color="gray">{t(`model.sources.${source}`)}</Badge>}
          </Group>
          <Text size="xs" c="dimmed" mt={2}>
            {details.filter(Boolean).join(" · ")}
          </Text>
        </div>
        <Group gap="xs" wrap="nowrap" flex="none">
          {!isDefault && (
            <Button variant="subtle" loading={choose.isPending} onClick={() => choose.mutate()}>
              {t("model.makeDefault")}
            </Button>
          )}
          <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
            {t("model.test")}
          </Button>
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon aria-label={t("model.actions", { name })}>
                <IconDots size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown maw={280}>
              {source === "environment" && <Menu.Label>{t("model.environmentHint")}</Menu.Label>}
              <Menu.Item disabled={source === "environment"} onClick={() => setDialog("edit")}>
                {t("model.edit")}
              </Menu.Item>
              {source === "saved" && (
                <Menu.Item c="var(--mantine-color-error)" onClick={() => setDialog("delete")}>
                  {t("model.delete")}
                </Menu.Item>
              )}
            </Menu.Dropdown>
          </Menu>
        </Group>
      </Group>
      {test.data && <TestResult result={test.data} of={connection} />}
      <ErrorNotice error={test.error ?? choose.error} />
      {dialog === "edit" && (
        <ConnectionDialog status={status} provider={connection.provider} edited={connection} onClose={close} />
      )}
      {dialog === "delete" && <DeleteDialog connection={connection} status={status} onClose={close} />}
    </li>
  );
}

function DeleteDialog({ connection: { name }, status, onClose }: Props & { onClose: () => void }) {
  const remove = useChange(() => unwrap(api.DELETE("/api/editor/model/connections/{name}", byName(name))));
  const [first, next] = status.connections;
  return (
    <ActionDialog
      title={t("model.deleteTitle", { name })}
      size="sm"
      destructive
      action={t("model.delete")}
      request={remove}
      onAction={remove.mutate}
      onClose={onClose}
    >
      <Text>
        {next ? t("model.deleteWarning") : t("model.deleteLast")}{" "}
        {next && first?.name === name && t("model.nextDefault", { name: next.name })}
      </Text>
    </ActionDialog>
  );
}
