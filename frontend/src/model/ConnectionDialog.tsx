import { Autocomplete, Button, Modal, PasswordInput, Select, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { optionsOf } from "../inspector/bind";
import { Toggle } from "../inspector/Fold";
import inspector from "../inspector/inspector.module.css";
import { DialogButtons } from "../ui/DialogButtons";
import { Form } from "../ui/Form";
import { ErrorNotice } from "../ui/Notice";
import {
  neededChanges,
  newSettings,
  presetOf,
  settingsOf,
  useChange,
  type Connection,
  type Provider,
  type Settings,
  type Status,
} from "./connections";
import classes from "./model.module.css";
import { FailureInputs, ModelInputs } from "./MoreSettings";
import { TestResult } from "./TestResult";

interface Props {
  status: Status;
  provider: Provider;
  edited?: Connection;
  onClose: () => void;
}

const PATH = "/api/editor/model/connections";

export function ConnectionDialog({ status, provider, edited, onClose }: Props) {
  const [settings, setSettings] = useState(edited ? settingsOf(edited) : newSettings(status, provider));
  const [key, setKey] = useState("");
  const [showsMore, setShowsMore] = useState(!!edited);
  const set = (changes: Partial<Settings>) => setSettings((present) => ({ ...present, ...changes }));
  const isManaged = edited?.source === "managed";
  const keepsKey = edited?.has_key && edited.base_url === settings.base_url.trim();
  const body = { ...settings, name: settings.name.trim(), api_key: key.trim() || (edited ? null : "") };

  const save = useChange(() => unwrap(edited ? api.PUT(PATH, { body }) : api.POST(PATH, { body })), onClose);
  const test = useMutation({
    mutationFn: (tried: typeof body) => unwrap(api.POST("/api/editor/model/test", { body: tried })),
    onMutate: save.reset,
    onSuccess(result, tried) {
      const changes = neededChanges(tried, result);
      set(changes);
      if (Object.keys(changes).length) setShowsMore(true);
    },
  });
  const tested = test.variables?.base_url === body.base_url ? test.data : undefined;
  const inputs = { status, settings, set };

  /** The address and the name follow the provider, unless the author has changed them. */
  function changeProvider(chosen: Provider) {
    const [before, after] = [presetOf(status, settings.provider), presetOf(status, chosen)];
    set({
      provider: chosen,
      ...(!edited && settings.name === before.name && { name: after.name }),
      ...(settings.base_url === before.base_url && { base_url: after.base_url }),
    });
  }

  const title = edited ? t("model.editTitle", { name: edited.name }) : t("model.add");
  return (
    <Modal opened onClose={onClose} title={title} size={600} closeOnClickOutside={false}>
      <Form onSubmit={() => save.mutate()}>
        <Stack gap="sm">
          {isManaged ? (
            <>
              <Text c="dimmed">{t("model.managedHint")}</Text>
              <FailureInputs {...inputs} />
            </>
          ) : (
            <>
              <SimpleGrid cols={2} spacing="sm">
                <Select
                  label={t("model.provider")}
                  data={optionsOf(t("model.providers", { returnObjects: true }))}
                  value={settings.provider}
                  onChange={(chosen) => chosen && changeProvider(chosen)}
                />
                <TextInput
                  label={t("model.name")}
                  description={t("model.nameHint")}
                  disabled={!!edited}
                  maxLength={80}
                  value={settings.name}
                  onChange={({ target }) => set({ name: target.value })}
                />
              </SimpleGrid>
              <TextInput
                label={t("model.baseUrl")}
                placeholder={settings.provider === "azure" ? t("model.azureUrlHint") : t("model.baseUrlHint")}
                data-autofocus={!settings.base_url || undefined}
                value={settings.base_url}
                onChange={({ target }) => set({ base_url: target.value })}
              />
              <SimpleGrid cols={2} spacing="sm">
                <PasswordInput
                  label={t("model.key")}
                  description={edited?.has_key && !keepsKey ? t("model.keyDropped") : t("model.keyHint")}
                  placeholder={keepsKey ? t("model.keyKept") : undefined}
                  autoComplete="new-password"
                  data-autofocus={!!settings.base_url || undefined}
                  value={key}
                  onChange={({ target }) => setKey(target.value)}
                />
                <Autocomplete
                  label={t("model.model")}
                  description={settings.provider === "azure" ? t("model.azureModelHint") : t("model.modelHint")}
                  data={tested?.models}
                  limit={100}
                  value={settings.model}
                  onChange={(model) => set({ model })}
                />
              </SimpleGrid>
              <div className={inspector.fold}>
                <Toggle open={showsMore} hides={[]} onClick={() => setShowsMore(!showsMore)}>
                  {t("model.more")}
                </Toggle>
              </div>
              {showsMore && <FailureInputs {...inputs} />}
              {showsMore && <ModelInputs {...inputs} />}
            </>
          )}
        </Stack>
        <Stack gap="xs" className={classes.footer}>
          {tested && <TestResult result={tested} of={settings} />}
          <ErrorNotice error={save.error ?? test.error} />
          <DialogButtons onCancel={onClose}>
            {!isManaged && (
              <Button
                variant="default"
                disabled={!body.base_url}
                loading={test.isPending}
                onClick={() => test.mutate(body)}
              >
                {t("model.test")}
              </Button>
            )}
            <Button type="submit" disabled={!body.name || !body.base_url || !body.model} loading={save.isPending}>
              {t("common.save")}
            </Button>
          </DialogButtons>
        </Stack>
      </Form>
    </Modal>
  );
}
