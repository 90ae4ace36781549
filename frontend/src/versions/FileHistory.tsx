import { Badge, Button, Group, SegmentedControl, Text, Title } from "@mantine/core";
import { IconRestore } from "@tabler/icons-react";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { api, forBot, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useMay } from "../team/roles";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import { Difference, nodeGist } from "./ChangeList";
import { Entry } from "./Entry";
import { FileName } from "./FileName";
import { versionQuery, versionsQuery } from "./queries";
import { useReplaceDraft } from "./useReplaceDraft";
import classes from "./versions.module.css";

type Version = Schemas["Version"];

function Mark({ version }: { version: Version }) {
  if (version.deleted) return <Badge color="red">{t("diff.removed")}</Badge>;
  if (version.set_aside) return <Badge color="gray">{t("versions.setAside")}</Badge>;
  return version.latest && <Badge color="iris">{t("versions.draft")}</Badge>;
}

function Details({ version }: { version: Version }) {
  const { id } = useBot();
  const mayRestore = useMay("author");
  const { path, number } = version;
  const [against, setAgainst] = useState<"earlier" | "draft">("earlier");
  const { data, error, refetch } = useQuery(versionQuery(id, path, number));
  const restore = useReplaceDraft(() =>
    unwrap(api.POST("/api/editor/bots/{bot}/history/restore", { ...forBot(id), body: { path, number } })),
  );
  const change = data?.[`to_${against}`];
  const inDraft = data?.to_draft.before === data?.to_draft.after;
  return (
    <div className={classes.details}>
      <Group gap="xs" wrap="nowrap">
        <Title order={2} flex={1} miw={0}>
          <FileName path={path} />
        </Title>
        <Button
          leftSection={<IconRestore size={16} />}
          disabled={!mayRestore || inDraft || version.deleted}
          loading={restore.isPending}
          onClick={() => restore.mutate(undefined)}
        >
          {t("versions.restore")}
        </Button>
      </Group>
      <ErrorNotice error={restore.error} />
      {restore.isSuccess && <Notice tone="success">{t("versions.restored")}</Notice>}
      {version.set_aside && !restore.isSuccess && <Notice>{t("versions.setAsideHint")}</Notice>}
      <Group gap="sm">
        <SegmentedControl
          aria-label={t("versions.compare")}
          data={(["earlier", "draft"] as const).map((value) => ({ value, label: t(`versions.against.${value}`) }))}
          value={against}
          onChange={setAgainst}
        />
        <Text size="xs" c="dimmed">
          {change && (change.before === change.after ? t("diff.same") : nodeGist(change))}
        </Text>
      </Group>
      {change ? (
        <Difference
          key={against}
          change={change}
          titles={[
            t(against === "draft" ? "versions.draft" : "versions.before"),
            formatTime(version.created_at, "seconds"),
          ]}
        />
      ) : (
        <Pending error={error} onRetry={refetch} />
      )}
    </div>
  );
}

export function FileHistory({ path }: { path: string }) {
  const { id } = useBot();
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery(versionsQuery(id, path));
  const wanted = Number(useSearchParams()[0].get("version"));
  if (!data) return <Pending error={error} onRetry={refetch} />;
  const versions = data.pages.flatMap((page) => page.versions);
  // Of a deleted file, the last content is what one has come for.
  const shown = versions.find(({ number }) => number === wanted) ?? versions.find(({ deleted }) => !deleted);
  return (
    <>
      <ul className={classes.entries} aria-label={t("workspace.versions")}>
        {versions.map((version) => (
          <Entry
            key={version.number}
            href={`?version=${version.number}`}
            current={version === shown}
            title={formatTime(version.created_at, "seconds")}
            action={<Mark version={version} />}
          >
            <small>{version.author}</small>
          </Entry>
        ))}
        {hasNextPage && (
          <li>
            <Button variant="subtle" fullWidth onClick={() => void fetchNextPage()}>
              {t("versions.older")}
            </Button>
          </li>
        )}
      </ul>
      {shown && <Details key={shown.number} version={shown} />}
    </>
  );
}
