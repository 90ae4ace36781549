import { Button, Checkbox, CloseButton, Group, Pill, Popover, Select, Stack, TextInput } from "@mantine/core";
import type { TextInputProps } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconFilter, IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { language } from "../i18n/language";
import { deploymentsQuery } from "../versions/queries";
import { useBot } from "../workspace/context";
import classes from "./conversations.module.css";
import { changeFilters, CHANNELS, FLAGS, flagsOf, midnight, queryOf, useFilters, type Changes } from "./filters";

const PAUSE_MS = 200;

/** Writes to the URL once the typing pauses, and follows the URL when something else changes that. */
function FilterInput({ name, ...props }: TextInputProps & { name: "q" | "user" | "from" | "to" }) {
  const inUrl = useFilters().get(name) ?? "";
  const [typed, setTyped] = useState<string>();
  const apply = useDebouncedCallback((text: string) => {
    changeFilters({ [name]: text });
    setTyped(undefined);
  }, PAUSE_MS);
  return (
    <TextInput
      {...props}
      maxLength={200}
      value={typed ?? inUrl}
      onBlur={() => apply.flush()}
      onChange={({ target }) => {
        setTyped(target.value);
        apply(target.value);
      }}
    />
  );
}

export function PeriodInputs({ className }: { className?: string }) {
  return (["from", "to"] as const).map((name) => (
    <FilterInput key={name} name={name} type="date" className={className} label={t(`conversations.${name}`)} />
  ));
}

function Choices() {
  const params = useFilters();
  const deployments = useQuery(deploymentsQuery(useBot().id)).data ?? [];
  const select = (name: "channel" | "deployment", data: { value: string; label: string }[]) => (
    <Select
      label={t(`conversations.${name}`)}
      data={[{ value: "", label: t("conversations.any") }, ...data]}
      value={params.get(name) ?? ""}
      comboboxProps={{ withinPortal: false }}
      onChange={(value) => changeFilters({ [name]: value })}
    />
  );
  return (
    <Stack gap="sm">
      <div className={classes.pairs}>
        <PeriodInputs />
        {select(
          "channel",
          CHANNELS.map((value) => ({ value, label: t(`conversations.channels.${value}`) })),
        )}
        {select(
          "deployment",
          deployments.map(({ number }) => ({ value: String(number), label: `#${number}` })),
        )}
      </div>
      <FilterInput name="user" label={t("conversations.user.id")} />
      <Checkbox.Group
        label={t("conversations.only")}
        size="xs"
        value={flagsOf(params)}
        onChange={(flag) => changeFilters({ flag })}
      >
        <div className={classes.pairs}>
          {FLAGS.map((flag) => (
            <Checkbox key={flag} value={flag} label={t(`conversations.flags.${flag}`)} />
          ))}
        </div>
      </Checkbox.Group>
    </Stack>
  );
}

/** Each filter that is set, in words, and how to take it off. */
function described(params: URLSearchParams): [string, Changes][] {
  const { channel, deployment, user, flag: flags } = queryOf(params);
  const day = (name: "from" | "to") => {
    const shown = midnight(params.get(name))?.toLocaleDateString(language, { dateStyle: "medium" });
    return shown && `${t(`conversations.${name}`)} ${shown}`;
  };
  const labels = {
    from: day("from"),
    to: day("to"),
    channel: channel && t(`conversations.channels.${channel}`),
    deployment: deployment && `${t("conversations.deployment")} #${deployment}`,
    user,
  };
  return [
    ...Object.entries(labels).flatMap(([key, label]): [string, Changes][] => (label ? [[label, { [key]: null }]] : [])),
    ...flags.map((flag): [string, Changes] => [
      t(`conversations.flags.${flag}`),
      { flag: flags.filter((other) => other !== flag) },
    ]),
  ];
}

export function FilterBar() {
  const params = useFilters();
  const active = described(params);
  return (
    <Stack gap="xs" p="sm" pb="xs">
      <Group gap="xs" wrap="nowrap">
        <FilterInput
          name="q"
          role="searchbox"
          flex={1}
          aria-label={t("conversations.search")}
          placeholder={t("conversations.searchHint")}
          leftSection={<IconSearch size={14} />}
          rightSection={
            params.has("q") && (
              <CloseButton size="sm" aria-label={t("conversations.clear")} onClick={() => changeFilters({ q: null })} />
            )
          }
        />
        <Popover position="bottom-start" shadow="md" width={380} trapFocus returnFocus>
          <Popover.Target>
            <Button variant="default" px="xs" leftSection={<IconFilter size={14} />}>
              {t("conversations.filter")}
            </Button>
          </Popover.Target>
          <Popover.Dropdown p="md">
            <Choices />
          </Popover.Dropdown>
        </Popover>
      </Group>
      {active.length > 0 && (
        <Group gap={4}>
          {active.map(([name, off], index) => (
            <Pill
              key={index}
              size="xs"
              className={classes.pill}
              withRemoveButton
              removeButtonProps={{ "aria-label": t("common.remove", { name }), "aria-hidden": false, tabIndex: 0 }}
              onRemove={() => changeFilters(off)}
            >
              {name}
            </Pill>
          ))}
        </Group>
      )}
    </Stack>
  );
}
