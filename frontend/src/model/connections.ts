import { useMutation } from "@tanstack/react-query";
import { queryClient } from "../api/client";
import { modelQuery } from "../api/queries";
import type { Schemas } from "../api/types";

export type Status = Schemas["ModelStatus"];
export type Connection = Schemas["ShownConnection"];
export type Provider = Connection["provider"];
export type Settings = Omit<Connection, "has_key" | "source">;

export const byName = (name: string) => ({ params: { path: { name } } });

/** Every change answers with all connections. */
export function useChange(change: () => Promise<Status>, onDone?: () => void) {
  return useMutation({
    mutationFn: change,
    async onSuccess(status) {
      await queryClient.cancelQueries(modelQuery); // an answer that is under way may be older
      queryClient.setQueryData(modelQuery.queryKey, status);
      queryClient.removeQueries({ queryKey: ["model-names"] });
      onDone?.();
    },
  });
}

/** The provider's usual address, and a name that is free. */
export function presetOf(status: Status, provider: Provider) {
  const stem = provider === "other" ? "my-server" : provider;
  let name = stem;
  for (let number = 2; status.connections.some((other) => other.name === name); number++) name = `${stem}-${number}`;
  return { provider, name, base_url: status.presets.find((preset) => preset.provider === provider)?.base_url ?? "" };
}

export const newSettings = (status: Status, provider: Provider): Settings => ({
  ...presetOf(status, provider),
  model: "",
  fallback: null,
  functions: "tools",
  deadline: status.default_deadline,
  context_size: null,
  starts_in_reasoning: false,
});

export function settingsOf(connection: Connection): Settings {
  const { name, provider, base_url, model, fallback, functions, deadline, context_size, starts_in_reasoning } =
    connection;
  return { name, provider, base_url, model, fallback, functions, deadline, context_size, starts_in_reasoning };
}

/** What a test has shown the model to need. */
export function neededChanges(settings: Settings, test: Schemas["ModelTest"]): Partial<Settings> {
  return {
    ...(test.functions && test.functions !== settings.functions && { functions: test.functions }),
    ...(test.starts_in_reasoning && !settings.starts_in_reasoning && { starts_in_reasoning: true }),
  };
}
