import { Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useEffect } from "react";
import { queryClient } from "../../api/client";
import { modelQuery } from "../../api/queries";
import { CopyBlock } from "../../ui/CopyBlock";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { Sheet, SheetHeading } from "../../ui/Page";
import { FileRow } from "./FileRow";
import classes from "./local.module.css";
import { OtherSources } from "./OtherSources";
import { RecommendedRow } from "./RecommendedRow";
import { statusQuery, useChanges, type Status } from "./status";
import { TransferRow } from "./TransferRow";

export default function LocalModel() {
  const { data, error } = useQuery(statusQuery);
  const { phase, connected } = data ?? {};
  useEffect(() => {
    if (phase) void queryClient.invalidateQueries(modelQuery);
  }, [phase, connected]);
  return (
    <section aria-label={t("localModel.title")}>
      <Sheet>
        <SheetHeading title={t("localModel.title")} lead={data?.unavailable ?? t("localModel.lead")} />
        <ErrorNotice error={error} />
        {data &&
          !data.unavailable &&
          (data.install_command ? <Install command={data.install_command} /> : <Models status={data} />)}
      </Sheet>
    </section>
  );
}

function Install({ command }: { command: string }) {
  return (
    <Stack gap="xs">
      <Text>{t("localModel.install")}</Text>
      <CopyBlock label={t("localModel.installCommand")}>{command}</CopyBlock>
    </Stack>
  );
}

function Models({ status }: { status: Status }) {
  const changes = useChanges();
  const { files, transfer, recommended } = status;
  const offered = ![...files, transfer].some((file) => file?.name === recommended.name);
  const refusal = changes.error?.message ?? (transfer ? null : status.transfer_problem);
  return (
    <>
      <ul className={classes.rows}>
        {files.map((file) => (
          <FileRow key={file.name} file={file} status={status} changes={changes} />
        ))}
        {transfer && <TransferRow transfer={transfer} problem={status.transfer_problem} changes={changes} />}
        {offered && <RecommendedRow status={status} changes={changes} />}
      </ul>
      {refusal && <Notice tone="error">{refusal}</Notice>}
      <OtherSources status={status} changes={changes} />
    </>
  );
}
