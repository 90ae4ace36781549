import { Button, FileButton, Progress } from "@mantine/core";
import { t } from "i18next";
import { api, unwrap } from "../../api/client";
import { Notice } from "../../ui/Notice";
import { Row } from "./Row";
import { asking, formatSize, type Changes, type Status } from "./status";
import { forgetUpload, upload, useUpload } from "./upload";

interface Props {
  transfer: NonNullable<Status["transfer"]>;
  problem: string | null;
  changes: Changes;
}

export function TransferRow({ transfer, problem, changes }: Props) {
  const { name, kind, received, size } = transfer;
  const state = useUpload((own) => (own.id === transfer.id ? own.state : undefined)) ?? transfer.state;
  const doing = t(`localModel.transfer.${state === "moving" ? kind : state}`);
  const amount = t("localModel.amount", { received: formatSize(received), size: formatSize(size) });
  const resume = () => unwrap(api.POST("/api/editor/local-model/download/resume"));
  const cancel = () => {
    forgetUpload();
    return unwrap(api.DELETE("/api/editor/local-model/transfer"));
  };
  const buttons = (
    <>
      {state === "interrupted" && kind === "download" && (
        <Button {...asking(changes, "resume", resume)}>{t("localModel.resume")}</Button>
      )}
      {state === "interrupted" && kind === "upload" && (
        <FileButton
          accept=".gguf"
          onChange={(file) => file && changes.mutate({ key: "upload", run: () => upload(file) })}
        >
          {(props) => <Button {...props}>{t("localModel.chooseAgain")}</Button>}
        </FileButton>
      )}
      <Button variant="default" {...asking(changes, "cancel", cancel)}>
        {t("common.cancel")}
      </Button>
    </>
  );
  return (
    <Row name={name} detail={`${doing} · ${amount}`} buttons={buttons}>
      <Progress
        size="sm"
        aria-label={doing}
        value={Math.floor((100 * received) / (size || 1))}
        color={state === "interrupted" ? "gray" : undefined}
      />
      {problem && <Notice tone="error">{problem}</Notice>}
    </Row>
  );
}
