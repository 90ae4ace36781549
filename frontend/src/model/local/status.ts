/** The server holds the whole state, so a reload loses none of it. */
import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, queryClient, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { language } from "../../i18n/language";

export type Status = Schemas["LocalModelStatus"];

const BUSY_MS = 500;
const IDLE_MS = 4000;

function isBusy(status?: Status) {
  return status?.phase === "loading" || (!!status?.transfer && status.transfer.state !== "interrupted");
}

export const statusQuery = queryOptions({
  queryKey: ["local-model"],
  queryFn: () => unwrap(api.GET("/api/editor/local-model")),
  refetchInterval: (query) => (isBusy(query.state.data) ? BUSY_MS : IDLE_MS),
});

export async function showStatus(status: Status) {
  await queryClient.cancelQueries(statusQuery); // an answer that is under way may be older
  queryClient.setQueryData(statusQuery.queryKey, status);
}

interface Change {
  key: string;
  run: () => Promise<Status | undefined>;
}

/** One mutation for all buttons, so that only the latest refusal shows. */
export function useChanges() {
  return useMutation({
    mutationFn: (change: Change) => change.run(),
    onSuccess: (status) => status && showStatus(status),
    onError: () => queryClient.invalidateQueries(statusQuery),
  });
}

export type Changes = ReturnType<typeof useChanges>;

/** The props of a button that asks for a change. */
export function asking(changes: Changes, key: string, run: () => Promise<Status>) {
  return { loading: changes.isPending && changes.variables.key === key, onClick: () => changes.mutate({ key, run }) };
}

/** In the units of the hub's own pages. */
export function formatSize(bytes: number) {
  const [unit, amount, digits] = bytes < 1e9 ? ["megabyte", bytes / 1e6, 0] : ["gigabyte", bytes / 1e9, 2];
  return amount.toLocaleString(language, { style: "unit", unit, maximumFractionDigits: digits });
}
