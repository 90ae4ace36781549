import { Button, Modal, Stack, Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../../api/client";
import { DialogButtons } from "../../ui/DialogButtons";
import { IconButton } from "../../ui/IconButton";
import { Notice } from "../../ui/Notice";
import classes from "./local.module.css";
import { Row } from "./Row";
import { asking, formatSize, type Changes, type Status } from "./status";

interface Props {
  file: Status["files"][number];
  status: Status;
  changes: Changes;
}

export function FileRow({ file: { name, size }, status, changes }: Props) {
  const [deleting, setDeleting] = useState(false);
  const chosen = status.chosen === name;
  const phase = chosen ? status.phase : "stopped";
  const start = () => unwrap(api.POST("/api/editor/local-model/start", { body: { name } }));
  const stop = () => unwrap(api.POST("/api/editor/local-model/stop"));
  const remove = () => {
    setDeleting(false);
    return unwrap(api.POST("/api/editor/local-model/delete", { body: { name } }));
  };
  const detail = (
    <>
      <span className={classes.phase} data-phase={phase} role="status">
        {t(`localModel.phase.${phase}`)}
      </span>
      {` · ${size === null ? t("localModel.gone") : formatSize(size)}`}
    </>
  );
  const buttons = (
    <>
      {(phase === "stopped" || phase === "failed") && (
        <Button variant="default" {...asking(changes, `start ${name}`, start)}>
          {phase === "failed" ? t("common.retry") : t("localModel.start")}
        </Button>
      )}
      {phase !== "stopped" && (
        <Button variant="default" {...asking(changes, "stop", stop)}>
          {t("localModel.stop")}
        </Button>
      )}
      <IconButton icon={IconTrash} label={t("common.deleteNamed", { name })} onClick={() => setDeleting(true)} />
    </>
  );
  return (
    <Row name={name} detail={detail} buttons={buttons}>
      {chosen && <Trouble status={status} />}
      <Modal opened={deleting} onClose={() => setDeleting(false)} title={t("localModel.deleteTitle")} size="sm">
        <Stack>
          <Text className={classes.words}>{t("localModel.deleteWarning", { name })}</Text>
          {chosen && status.connected && <Text>{t("localModel.deleteDisconnects")}</Text>}
          <DialogButtons onCancel={() => setDeleting(false)}>
            <Button color="red.8" {...asking(changes, `delete ${name}`, remove)}>
              {t("localModel.delete")}
            </Button>
          </DialogButtons>
        </Stack>
      </Modal>
    </Row>
  );
}

function Trouble({ status: { phase, problem, log, connected } }: { status: Status }) {
  if (phase === "stopped" && connected) return <Notice>{t("localModel.stoppedButConnected")}</Notice>;
  return (
    problem && (
      <Notice tone={phase === "failed" ? "error" : "info"}>
        {phase === "failed" ? problem : t("localModel.restarted", { problem })}
        {log && (
          <details className={classes.log}>
            <summary>{t("localModel.log")}</summary>
            <pre tabIndex={0}>{log}</pre>
          </details>
        )}
      </Notice>
    )
  );
}
