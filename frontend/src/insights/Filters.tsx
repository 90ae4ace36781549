/** The period and the deployment. They are in the URL, so that the way back from a conversation keeps them. */
import { Group, Select, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useSearchParams } from "wouter";
import { deploymentsQuery } from "../versions/queries";
import { useBot } from "../workspace/context";
import type { Overview, Scope } from "./queries";

const PRESETS = [7, 30, 90, 365];
const MOST_DAYS = 3660;
const DAY = 86_400_000;
const [ALL, OTHER] = ["all", "other"];

export function useScope() {
  const [query, setQuery] = useSearchParams();
  const scope: Scope = {
    days: Number(query.get("days")) || 30,
    until: query.get("until") ?? undefined,
    deployment: Number(query.get("deployment")) || undefined,
  };
  function change(changes: Partial<Scope>) {
    const given = Object.entries({ ...scope, ...changes }).flatMap(([key, value]) =>
      value ? [[key, String(value)]] : [],
    );
    setQuery(new URLSearchParams(given), { replace: true });
  }
  return [scope, change] as const;
}

function Dates({ until }: { until: string }) {
  const [{ days }, change] = useScope();
  const start = new Date(Date.parse(until) - (days - 1) * DAY);
  const since = Number.isNaN(start.getTime()) ? "" : start.toISOString().slice(0, 10);
  /** A year that is half typed makes no period yet. */
  function set(first: string, last: string) {
    const length = (Date.parse(last) - Date.parse(first)) / DAY + 1;
    if (length >= 1 && length <= MOST_DAYS) change({ days: length, until: last });
  }
  return (
    <>
      <TextInput
        type="date"
        aria-label={t("insights.from")}
        defaultValue={since}
        max={until}
        onChange={(event) => set(event.currentTarget.value, until)}
      />
      <TextInput
        type="date"
        aria-label={t("insights.until")}
        defaultValue={until}
        min={since}
        onChange={(event) => set(since, event.currentTarget.value)}
      />
    </>
  );
}

export function Filters({ overview }: { overview?: Overview }) {
  const [{ days, until, deployment }, change] = useScope();
  const deployments = useQuery(deploymentsQuery(useBot().id)).data ?? [];
  const periods = [...new Set([...PRESETS, ...(until ? [] : [days])])].map((length) => ({
    value: String(length),
    label: t("insights.lastDays", { days: length }),
  }));
  return (
    <Group gap="xs" wrap="nowrap">
      <Select
        aria-label={t("versions.deployments")}
        w={170}
        data={[
          { value: ALL, label: t("insights.allDeployments") },
          ...deployments.map(({ number }) => ({ value: String(number), label: t("versions.deployment", { number }) })),
        ]}
        value={String(deployment ?? ALL)}
        onChange={(value) => change({ deployment: Number(value) || undefined })}
      />
      <Select
        aria-label={t("insights.period")}
        w={150}
        data={[...periods, { value: OTHER, label: t("insights.otherPeriod") }]}
        value={until ? OTHER : String(days)}
        onChange={(value) =>
          change(value === OTHER ? { until: overview?.last } : { days: Number(value), until: undefined })
        }
      />
      {until && <Dates until={until} />}
    </Group>
  );
}
