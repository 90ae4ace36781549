import { Badge, Button, EmptyState, Group, SegmentedControl, Text, Title } from "@mantine/core";
import { IconArrowBackUp, IconDownload, IconRocket } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { EditableBy } from "../team/Restricted";
import { useMay } from "../team/roles";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import { archiveUrl } from "./archives";
import { ChangeList } from "./ChangeList";
import { Entry } from "./Entry";
import { deploymentChangesQuery, deploymentsQuery, refreshVersions } from "./queries";
import { useReplaceDraft } from "./useReplaceDraft";
import classes from "./versions.module.css";

type Deployment = Schemas["DeploymentSummary"];

function RollBack({ number, live }: { number: number; live: number }) {
  const { id: bot } = useBot();
  const rollBack = useMutation({
    async mutationFn() {
      const params = { path: { bot, number } };
      await unwrap(api.POST("/api/editor/bots/{bot}/deployments/{number}/roll-back", { params }));
      await refreshVersions(bot);
    },
  });
  if (!useMay("publisher")) return null;
  const word = number < live ? "rollBack" : "makeLive";
  return (
    <>
      <Button
        variant="default"
        size="compact-xs"
        leftSection={number < live && <IconArrowBackUp size={14} />}
        aria-label={t(`versions.${word}Named`, { number })}
        title={t("versions.rollBackHint")}
        loading={rollBack.isPending}
        onClick={() => rollBack.mutate()}
      >
        {t(`versions.${word}`)}
      </Button>
      <ErrorNotice error={rollBack.error} />
    </>
  );
}

function Details({ deployment: { number, note }, live }: { deployment: Deployment; live: number }) {
  const { id: bot } = useBot();
  const [against, setAgainst] = useState<"earlier" | "live" | "draft">("earlier");
  const since = { earlier: number - 1, live, draft: undefined }[against];
  const { data: changes, error, refetch } = useQuery(deploymentChangesQuery(bot, number, since));
  const restore = useReplaceDraft(() =>
    unwrap(api.POST("/api/editor/bots/{bot}/deployments/{number}/restore", { params: { path: { bot, number } } })),
  );
  const side = since === undefined ? t("versions.draft") : since ? `#${since}` : "–";
  return (
    <div className={classes.details}>
      <Group gap="xs">
        <Title order={2} flex={1}>
          {t("versions.deployment", { number })}
        </Title>
        <Button
          component="a"
          href={archiveUrl(bot, number)}
          download
          variant="default"
          leftSection={<IconDownload size={16} />}
        >
          {t("archives.export")}
        </Button>
        <EditableBy>
          <Button variant="default" loading={restore.isPending} onClick={() => restore.mutate(undefined)}>
            {t("versions.restoreAll")}
          </Button>
        </EditableBy>
      </Group>
      {note && <Text className={classes.note}>{note}</Text>}
      <ErrorNotice error={restore.error} />
      {restore.isSuccess && <Notice tone="success">{t("versions.restored")}</Notice>}
      <SegmentedControl
        mr="auto"
        aria-label={t("versions.compare")}
        data={(["earlier", "live", "draft"] as const).map((value) => ({
          value,
          label: t(`versions.against.${value}`),
        }))}
        value={against}
        onChange={setAgainst}
      />
      {changes ? (
        <ChangeList key={against} changes={changes} titles={[side, `#${number}`]} empty={t("diff.same")} />
      ) : (
        <Pending error={error} onRetry={refetch} />
      )}
    </div>
  );
}

export function Deployments() {
  const { id } = useBot();
  const { data: deployments, error, refetch } = useQuery(deploymentsQuery(id));
  const wanted = Number(useSearchParams()[0].get("deployment"));
  if (!deployments) return <Pending error={error} onRetry={refetch} />;
  const shown = deployments.find(({ number }) => number === wanted) ?? deployments[0];
  const live = deployments.find((deployment) => deployment.live)?.number ?? 0;
  if (!shown)
    return <EmptyState m="auto" icon={<IconRocket />} title={t("deploy.never")} description={t("versions.noneHint")} />;
  return (
    <>
      <ul className={classes.entries} aria-label={t("versions.deployments")}>
        {deployments.map(({ number, note, author, created_at }) => (
          <Entry
            key={number}
            href={`?deployment=${number}`}
            current={number === shown.number}
            title={`#${number} ${note}`}
            action={
              number === live ? (
                <Badge color="teal">{t("versions.live")}</Badge>
              ) : (
                <RollBack number={number} live={live} />
              )
            }
          >
            <small>
              {author} · {formatTime(created_at)}
            </small>
          </Entry>
        ))}
      </ul>
      <Details key={shown.number} deployment={shown} live={live} />
    </>
  );
}
