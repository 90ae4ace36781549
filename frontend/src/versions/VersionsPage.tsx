import { Button, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconApi, IconDownload, IconRocket, IconUpload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Fragment, useEffect, useState, type PropsWithChildren } from "react";
import { Link, useLocation, useRoute } from "wouter";
import { decodeReserved, paths } from "../app/paths";
import { ApiAccess } from "../deploy/ApiAccess";
import { saveFirst } from "../saving/Conflicts";
import { EditableBy } from "../team/Restricted";
import { useBot } from "../workspace/context";
import { archiveUrl, importArchive } from "./archives";
import { Deployments } from "./Deployments";
import { FileHistory } from "./FileHistory";
import { describeFile, FileName } from "./FileName";
import { ImportDialog } from "./ImportDialog";
import { apiPath, historyPath } from "./paths";
import { filesQuery, refreshVersions } from "./queries";
import { useReplaceDraft } from "./useReplaceDraft";
import classes from "./versions.module.css";

function Place({ href, deleted, children }: PropsWithChildren<{ href: string; deleted?: boolean }>) {
  const current = useLocation()[0] === decodeURI(href);
  return (
    <Link href={href} aria-current={current ? "page" : undefined} data-deleted={deleted || undefined}>
      {children}
      {deleted && <small>{t("diff.removed")}</small>}
    </Link>
  );
}

function Files() {
  const { id } = useBot();
  const files = useQuery(filesQuery(id)).data ?? [];
  return (["settings", "flows", "scripts", "knowledge", "tests"] as const).map((kind) => {
    const listed = files.filter(({ path }) => describeFile(path).kind === kind);
    return (
      <Fragment key={kind}>
        {listed.length > 0 && <h2>{t(`versions.historyOf.${kind}`)}</h2>}
        {listed
          .toSorted((a, b) => Number(a.deleted) - Number(b.deleted))
          .map(({ path, deleted }) => (
            <Place key={path} href={historyPath(id, path)} deleted={deleted}>
              <FileName path={path} />
            </Place>
          ))}
      </Fragment>
    );
  });
}

function ReplaceDraftDialog({ onClose }: { onClose: () => void }) {
  const { id } = useBot();
  const upload = useReplaceDraft((file: File) => importArchive(file, id));
  return <ImportDialog lead={t("archives.asDraft")} upload={upload} onDone={onClose} onClose={onClose} />;
}

function Archives() {
  const { id, draft } = useBot();
  const [importing, setImporting] = useState(false);
  const exportDraft = () => saveFirst(draft).then((saved) => saved && location.assign(archiveUrl(id)));
  return (
    <div className={classes.archives}>
      <Button variant="default" leftSection={<IconDownload size={16} />} onClick={() => void exportDraft()}>
        {t("archives.exportDraft")}
      </Button>
      <EditableBy>
        <Button variant="default" leftSection={<IconUpload size={16} />} onClick={() => setImporting(true)}>
          {t("archives.importDraft")}
        </Button>
      </EditableBy>
      {importing && <ReplaceDraftDialog onClose={() => setImporting(false)} />}
    </div>
  );
}

function Shown() {
  const [, file] = useRoute("/bots/:bot/versions/files/*");
  const [isApi] = useRoute("/bots/:bot/versions/api");
  if (file) return <FileHistory key={file["*"]} path={decodeReserved(file["*"])} />;
  if (!isApi) return <Deployments />;
  return (
    <div className={classes.details} style={{ maxWidth: 860 }}>
      <Title order={2}>{t("versions.chatApi")}</Title>
      <Text c="dimmed">{t("versions.chatApiHint")}</Text>
      <ApiAccess />
    </div>
  );
}

export default function VersionsPage() {
  const { id, draft } = useBot();
  useDocumentTitle(t("common.windowTitle", { title: t("workspace.versions") }));
  // An edit of a moment ago reaches the history only after this page has opened.
  useEffect(
    () =>
      draft.subscribe((state, previous) => {
        if (previous.saving && !state.saving && !state.saveError) void refreshVersions(id);
      }),
    [id, draft],
  );
  return (
    <div className={classes.page}>
      <div className={classes.side}>
        <nav aria-label={t("workspace.versions")}>
          <h1>{t("workspace.versions")}</h1>
          <Place href={paths.versions(id)}>
            <IconRocket size={15} />
            {t("versions.deployments")}
          </Place>
          <Place href={apiPath(id)}>
            <IconApi size={15} />
            {t("versions.chatApi")}
          </Place>
          <Files />
        </nav>
        <Archives />
      </div>
      <Shown />
    </div>
  );
}
