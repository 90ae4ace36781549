import { Button } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { t } from "i18next";
import { api, unwrap } from "../../api/client";
import { Row } from "./Row";
import { asking, formatSize, type Changes, type Status } from "./status";

export function RecommendedRow({ status, changes }: { status: Status; changes: Changes }) {
  const { title, size, licence } = status.recommended;
  const download = () => unwrap(api.POST("/api/editor/local-model/download", { body: {} }));
  const button = (
    <Button
      variant={status.files.length ? "default" : "filled"}
      leftSection={<IconDownload size={16} />}
      disabled={!!status.transfer}
      {...asking(changes, "recommended", download)}
    >
      {t("localModel.downloadAndStart")}
    </Button>
  );
  return (
    <Row name={title} detail={t("localModel.recommended", { size: formatSize(size), licence })} buttons={button} />
  );
}
