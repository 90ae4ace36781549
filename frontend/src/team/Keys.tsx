import { Badge, Button, Checkbox, MultiSelect, NumberInput, SimpleGrid, Text, TextInput } from "@mantine/core";
import { IconKey, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, forBot, unwrap } from "../api/client";
import { botsQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice } from "../ui/Notice";
import { formatTime } from "../ui/time";
import { ConfirmDialog, MakeDialog } from "./dialogs";
import { Block, Row, Rows } from "./parts";
import { keysQuery } from "./queries";

type Key = Schemas["ShownKey"];

function NewKeyDialog({ bot, onClose }: { bot?: string; onClose: () => void }) {
  const [terms, setTerms] = useState<Schemas["KeyTerms"]>({ name: "", reads_transcripts: false });
  const [bots, setBots] = useState<string[] | null>([]);
  const known = useQuery(botsQuery).data ?? [];
  const set = (change: typeof terms) => setTerms({ ...terms, ...change });
  const limit = (key: "per_minute" | "days", max: number) => (
    <NumberInput
      label={t(`team.keys.${key}`)}
      placeholder={t("team.keys.noLimit")}
      min={1}
      max={max}
      allowDecimal={false}
      value={terms[key] ?? ""}
      onChange={(value) => set({ [key]: value === "" ? null : Number(value) })}
    />
  );
  const make = () =>
    unwrap(
      bot
        ? api.POST("/api/editor/bots/{bot}/keys", { ...forBot(bot), body: terms })
        : api.POST("/api/editor/keys", { body: { ...terms, bots } }),
    ).then(({ key }) => key);
  return (
    <MakeDialog
      title={t("deploy.createKey")}
      label={t("deploy.key")}
      advice={t("deploy.keyOnce")}
      make={make}
      ready={!!bot || bots?.length !== 0}
      onClose={onClose}
    >
      <TextInput
        label={t("settings.name")}
        maxLength={80}
        data-autofocus
        value={terms.name}
        onChange={(event) => set({ name: event.target.value })}
      />
      {!bot && (
        <>
          <MultiSelect
            label={t("bots.title")}
            searchable
            disabled={!bots}
            data={known.map(({ id }) => id)}
            value={bots ?? []}
            onChange={setBots}
          />
          <Checkbox
            label={t("team.keys.allBots")}
            checked={!bots}
            onChange={(event) => setBots(event.target.checked ? null : [])}
          />
        </>
      )}
      <Checkbox
        label={t("team.keys.mayRead")}
        disabled={terms.rest_only}
        checked={terms.reads_transcripts}
        onChange={(event) => set({ reads_transcripts: event.target.checked })}
      />
      <Checkbox
        label={t("team.keys.onlyRest")}
        checked={!!terms.rest_only}
        onChange={(event) => set({ rest_only: event.target.checked, reads_transcripts: false })}
      />
      <SimpleGrid cols={2}>
        {limit("per_minute", 1_000_000)}
        {limit("days", 3650)}
      </SimpleGrid>
    </MakeDialog>
  );
}

function cellsOf(key: Key, now: number) {
  const time = (iso: string | null) => (iso ? <time>{formatTime(iso)}</time> : t("team.never"));
  const terms = [
    t(key.rest_only ? "team.keys.rest" : key.reads_transcripts ? "team.keys.reads" : "team.keys.chats"),
    ...(key.per_minute ? [t("team.keys.rate", { most: key.per_minute })] : []),
  ];
  const hasExpired = key.expires_at && Date.parse(key.expires_at) <= now;
  return [
    <>
      <Text fw={500}>{key.name}</Text>
      <small>
        <code>{key.beginning}…</code>
      </small>
    </>,
    <>
      {key.bots?.join(", ") ?? t("bots.all")}
      <small>{terms.join(" · ")}</small>
    </>,
    <>
      {key.author}
      <small>{time(key.created_at)}</small>
    </>,
    time(key.last_used_at),
    hasExpired ? <Badge color="red">{t("team.keys.expired")}</Badge> : time(key.expires_at),
  ];
}

/** Those that name `bot`, or else all. */
export function Keys({ bot }: { bot?: string }) {
  const { data: keys, error, dataUpdatedAt } = useQuery(keysQuery(bot));
  const [making, setMaking] = useState(false);
  const [doomed, setDoomed] = useState<Key>();
  const revoke = (key: number) =>
    unwrap(
      bot
        ? api.DELETE("/api/editor/bots/{bot}/keys/{key}", { params: { path: { bot, key } } })
        : api.DELETE("/api/editor/keys/{key}", { params: { path: { key } } }),
    );
  const revoking = (key: Key) => t("team.keys.revokeNamed", { name: key.name || `${key.beginning}…` });
  const action = (
    <Button variant="default" leftSection={<IconKey size={16} />} onClick={() => setMaking(true)}>
      {t("deploy.createKey")}
    </Button>
  );
  return (
    <Block title={t("team.keys.title")} lead={t(bot ? "team.keys.leadOfBot" : "team.keys.lead")} action={action}>
      <ErrorNotice error={error} />
      {!!keys?.length && (
        <Rows headings={[t("settings.name"), t("team.may"), t("team.by"), t("team.keys.used"), t("team.expires"), ""]}>
          {keys.map((key) => (
            <Row
              key={key.id}
              cells={cellsOf(key, dataUpdatedAt)}
              buttons={<IconButton icon={IconTrash} label={revoking(key)} onClick={() => setDoomed(key)} />}
            />
          ))}
        </Rows>
      )}
      {making && <NewKeyDialog bot={bot} onClose={() => setMaking(false)} />}
      {doomed && (
        <ConfirmDialog
          title={revoking(doomed)}
          effect={t(bot ? "team.keys.effectOnBot" : "team.keys.effect")}
          action={t("team.keys.revoke")}
          act={() => revoke(doomed.id)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Block>
  );
}
