import { Button } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Link } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import { modelQuery } from "../api/queries";
import { paths } from "../app/paths";
import { HomeBar } from "../bots/HomeBar";
import { Notice } from "../ui/Notice";
import { Page, Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { ModelForm } from "./ModelForm";

export function ModelPage() {
  const { data, error, refetch } = useQuery(modelQuery);
  const from = useHistoryState<{ from?: string } | null>()?.from;
  const connected = data?.connected;
  const back = (
    <Button component={Link} href={from ?? paths.home} variant="default" leftSection={<IconArrowLeft size={16} />}>
      {from ? t("model.back") : t("bots.all")}
    </Button>
  );
  return (
    <Shell bar={<HomeBar />}>
      <Page title={t("model.connect")} lead={t("model.lead")} action={back}>
        {connected && (
          <Notice tone="success">
            {t("model.connected", { model: connected.model, url: connected.base_url })}{" "}
            {connected.from_environment && t("model.fromEnvironment")}
          </Notice>
        )}
        {connected === null && <Notice>{t("model.none")}</Notice>}
        {data ? <ModelForm connected={data.connected} /> : <Pending error={error} onRetry={refetch} />}
      </Page>
    </Shell>
  );
}
