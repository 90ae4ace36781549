import { Badge, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";
import { importRasaProject } from "../versions/archives";
import { ZipDialog } from "../versions/ZipDialog";
import classes from "./RasaDialog.module.css";

type Finding = Schemas["RasaFinding"];

const KINDS = ["to_do", "left_out", "changed"] as const;

const placeOf = ({ file, line }: Finding) => `${file}:${line}`;

function Findings({ kind, findings }: { kind: Finding["kind"]; findings: Finding[] }) {
  const places = new Map<string, string[]>();
  for (const found of findings) places.set(found.message, [...(places.get(found.message) ?? []), placeOf(found)]);
  return (
    <details className={classes.kind} open>
      <summary>
        {t(`rasa.kinds.${kind}`)} <Badge color={kind === "to_do" ? undefined : "gray"}>{findings.length}</Badge>
      </summary>
      <ul aria-label={t(`rasa.kinds.${kind}`)}>
        {[...places].map(([message, where]) => (
          <li key={message}>
            <Prose>{message}</Prose>
            <small>{where.join(", ")}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Report({ bot, findings }: Schemas["RasaConversion"]) {
  const open = () => navigate(paths.bot(bot));
  const asText = findings.map((found) => `${placeOf(found)}: ${t(`rasa.kinds.${found.kind}`)}: ${found.message}\n`);
  return (
    <Modal opened size={720} onClose={open} closeOnClickOutside={false} title={t("archives.imported")}>
      <Stack>
        {findings.length ? (
          <Text c="dimmed">{t("rasa.reportLead")}</Text>
        ) : (
          <Notice tone="success">{t("rasa.whole")}</Notice>
        )}
        {findings.length > 0 && (
          <div className={classes.report}>
            {KINDS.filter((kind) => findings.some((found) => found.kind === kind)).map((kind) => (
              <Findings key={kind} kind={kind} findings={findings.filter((found) => found.kind === kind)} />
            ))}
          </div>
        )}
        <Group justify="flex-end" gap="xs">
          {findings.length > 0 && (
            <Button
              component="a"
              variant="default"
              leftSection={<IconDownload size={16} />}
              download={`${bot}-report.txt`}
              href={`data:text/plain;charset=utf-8,${encodeURIComponent(asText.join(""))}`}
            >
              {t("rasa.download")}
            </Button>
          )}
          <Button data-autofocus onClick={open}>
            {t("rasa.open")}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

export default function RasaDialog({ onClose }: { onClose: () => void }) {
  const upload = useMutation({ mutationFn: importRasaProject });
  if (upload.data) return <Report {...upload.data} />;
  return (
    <ZipDialog
      title={t("bots.fromRasa")}
      lead={t("rasa.lead")}
      upload={upload}
      send={upload.mutate}
      onClose={onClose}
    />
  );
}
