import { Button, Code, FileButton, Group, Stack, Text, TextInput } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState } from "react";
import { api, unwrap } from "../../api/client";
import classes from "./local.module.css";
import { asking, type Changes, type Status } from "./status";
import { upload } from "./upload";

export function OtherSources({ status, changes }: { status: Status; changes: Changes }) {
  const [source, setSource] = useState("");
  const forgetFile = useRef<() => void>(null);
  const busy = !!status.transfer;
  const download = asking(changes, "download", async () => {
    const begun = await unwrap(api.POST("/api/editor/local-model/download", { body: { source } }));
    setSource("");
    return begun;
  });
  const send = (file: File | null) => {
    if (file) changes.mutate({ key: "upload", run: () => upload(file) });
    forgetFile.current?.(); // so that the same file can be chosen again
  };
  return (
    <Stack
      gap={6}
      component="form"
      onSubmit={(event) => {
        event.preventDefault();
        download.onClick();
      }}
    >
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <TextInput
          flex={1}
          label={t("localModel.another")}
          placeholder={t("localModel.anotherExample")}
          spellCheck={false}
          value={source}
          onChange={(event) => setSource(event.currentTarget.value)}
        />
        <Button type="submit" variant="default" loading={download.loading} disabled={busy || !source.trim()}>
          {t("localModel.download")}
        </Button>
        <FileButton accept=".gguf" resetRef={forgetFile} onChange={send}>
          {(props) => (
            <Button variant="default" leftSection={<IconUpload size={16} />} disabled={busy} {...props}>
              {t("localModel.upload")}
            </Button>
          )}
        </FileButton>
      </Group>
      <Text size="xs" c="dimmed" className={classes.words}>
        {t("localModel.folder")} <Code>{status.folder}</Code>
      </Text>
    </Stack>
  );
}
