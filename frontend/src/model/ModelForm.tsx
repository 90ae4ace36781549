import { Autocomplete, Button, Group, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, queryClient, unwrap } from "../api/client";
import { modelQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { ErrorNotice } from "../ui/Notice";
import { Sheet } from "../ui/Page";
import { PRESETS } from "./presets";
import { TestResult } from "./TestResult";

export function ModelForm({ connected }: { connected: Schemas["ConnectedModel"] | null }) {
  const [url, setUrl] = useState(connected?.base_url ?? "");
  const [model, setModel] = useState(connected?.model ?? "");
  const [key, setKey] = useState("");
  const body = { base_url: url.trim(), model: model.trim(), api_key: key.trim() || null };
  const keepsKey = connected?.has_key && connected.base_url === body.base_url;

  const test = useMutation({
    mutationFn: (tried: typeof body) => unwrap(api.POST("/api/editor/model/test", { body: tried })),
  });
  const change = useMutation({
    mutationFn: (settings: typeof body | null) =>
      unwrap(settings ? api.PUT("/api/editor/model", { body: settings }) : api.DELETE("/api/editor/model")),
    onSuccess: (status) => {
      queryClient.setQueryData(modelQuery.queryKey, status);
      setUrl(status.connected?.base_url ?? "");
      setModel(status.connected?.model ?? "");
      setKey("");
    },
  });
  const tested = test.variables?.base_url === body.base_url ? test.data : undefined;

  return (
    <Sheet>
      <Stack gap="xs">
        <TextInput
          label={t("model.baseUrl")}
          placeholder={t("model.baseUrlHint")}
          type="url"
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
        <Group gap={4} role="group" aria-label={t("model.presets")}>
          {PRESETS.map((preset) => (
            <Button
              key={preset.name}
              size="compact-xs"
              fw={500}
              variant={url === preset.url ? "light" : "default"}
              onClick={() => setUrl(preset.url)}
            >
              {preset.name}
            </Button>
          ))}
        </Group>
      </Stack>
      <PasswordInput
        label={t("model.key")}
        description={t("model.keyHint")}
        placeholder={keepsKey ? t("model.keyKept") : undefined}
        autoComplete="new-password"
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      <Autocomplete
        label={t("model.model")}
        description={t("model.modelHint")}
        data={[...new Set(tested?.models)]}
        limit={100}
        value={model}
        onChange={setModel}
      />
      {tested && <TestResult result={tested} />}
      <ErrorNotice error={test.error ?? change.error} />
      <Group gap="xs" justify="flex-end">
        {connected && !connected.from_environment && (
          <Button variant="subtle" color="red" mr="auto" onClick={() => change.mutate(null)}>
            {t("model.disconnect")}
          </Button>
        )}
        <Button variant="default" disabled={!body.base_url} loading={test.isPending} onClick={() => test.mutate(body)}>
          {t("model.test")}
        </Button>
        <Button disabled={!body.base_url || !body.model} loading={change.isPending} onClick={() => change.mutate(body)}>
          {t("common.save")}
        </Button>
      </Group>
    </Sheet>
  );
}
