import { Button, EmptyState, Group, Menu } from "@mantine/core";
import { IconArrowLeft, IconPlug, IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { Link } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import { modelQuery } from "../api/queries";
import { paths } from "../app/paths";
import { HomeBar } from "../bots/HomeBar";
import { lazily } from "../ui/lazily";
import { Page, Sheet, Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { ConnectionDialog } from "./ConnectionDialog";
import { ConnectionRow } from "./ConnectionRow";
import type { Provider } from "./connections";
import classes from "./model.module.css";

const LocalModel = lazily(() => import("./local/LocalModel"));

export default function ModelPage() {
  const { data: status, error, refetch } = useQuery(modelQuery);
  const [adding, setAdding] = useState<Provider>();
  const from = useHistoryState<{ from?: string } | null>()?.from;
  const providers = status?.presets.map(({ provider }) => provider) ?? [];
  const actions = (
    <Group gap="xs" wrap="nowrap">
      <Button component={Link} href={from ?? paths.home} variant="default" leftSection={<IconArrowLeft size={16} />}>
        {from ? t("model.back") : t("bots.all")}
      </Button>
      {status?.connected && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button leftSection={<IconPlus size={16} />}>{t("model.add")}</Button>
          </Menu.Target>
          <Menu.Dropdown>
            {providers.map((provider) => (
              <Menu.Item key={provider} onClick={() => setAdding(provider)}>
                {t("model.providers", { returnObjects: true })[provider]}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </Group>
  );
  return (
    <Shell bar={<HomeBar />}>
      <Page title={t("model.title")} lead={t("model.lead")} action={actions} width={800}>
        {!status && <Pending error={error} onRetry={refetch} />}
        {status?.connected === null && (
          <Sheet>
            <EmptyState icon={<IconPlug />} title={t("model.none")} description={t("model.noneHint")} />
            <Group gap="xs" justify="center" role="group" aria-label={t("model.add")}>
              {providers.map((provider) => (
                <Button key={provider} variant="default" onClick={() => setAdding(provider)}>
                  {t("model.providers", { returnObjects: true })[provider]}
                </Button>
              ))}
            </Group>
          </Sheet>
        )}
        {status?.connected && (
          <ul className={classes.rows} aria-label={t("model.connections")}>
            {status.connections
              .toSorted((one, other) => one.name.localeCompare(other.name))
              .map((connection) => (
                <ConnectionRow key={connection.name} connection={connection} status={status} />
              ))}
          </ul>
        )}
        {status && <LocalModel />}{" "}
      </Page>
      {status && adding && <ConnectionDialog status={status} provider={adding} onClose={() => setAdding(undefined)} />}
    </Shell>
  );
}
