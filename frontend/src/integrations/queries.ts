import { queryOptions, useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { api, forBot, queryClient, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";

export type Webhook = Schemas["ShownWebhook"];
export type Delivery = Schemas["ShownDelivery"];
export type Settings = Schemas["WebhookSettings"];
export type EventName = Settings["events"][number];

export const POLL_MS = 5000;
export const EVENTS: EventName[] = ["form.completed", "handover.started"];

export const eventLabel = (name: EventName) =>
  t(name === "form.completed" ? "integrations.event.form-completed" : "integrations.event.handover-started");

export const forWebhook = (bot: string, webhook: number) => ({ params: { path: { bot, webhook } } });

export const webhooksQuery = (bot: string) =>
  queryOptions({
    queryKey: ["webhooks", bot],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/webhooks", forBot(bot))),
    refetchInterval: POLL_MS, // a receiver can switch its webhook off
  });

export const saveWebhook = (bot: string, webhook: number, body: Settings) =>
  unwrap(api.PUT("/api/editor/bots/{bot}/webhooks/{webhook}", { ...forWebhook(bot, webhook), body }));

/** Afterwards the webhooks and their deliveries are read anew. */
export function useChange<Result>(change: () => Promise<Result>, onDone?: (result: Result) => void) {
  const { queryKey } = webhooksQuery(useBot().id);
  return useMutation({
    mutationFn: change,
    gcTime: 0, // it may hold a secret
    async onSuccess(result) {
      await queryClient.invalidateQueries({ queryKey });
      onDone?.(result);
    },
  });
}
