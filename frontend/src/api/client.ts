import { QueryClient } from "@tanstack/react-query";
import { t } from "i18next";
import createClient from "openapi-fetch";
import type { paths } from "./schema";

export const SESSION_KEY = ["session"];

export const queryClient = new QueryClient({
  // The server is often on this machine, where the browser's idea of being offline means nothing.
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

export const api = createClient<paths>();

/** Asks who is signed in. If nobody is, the sign-in dialog opens over the page. */
export function recheckSession() {
  void queryClient.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
}

api.use({
  onRequest({ request }) {
    const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1];
    if (token && request.method !== "GET") request.headers.set("X-CSRFToken", token);
  },
  onResponse({ response }) {
    if (response.status === 401 || response.status === 403) recheckSession();
  },
  onError: () => new Error(t("common.unreachable")),
});

interface Answer<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

export class NotFound extends Error {}

/** The body of a successful answer. Any other answer throws, with the server's reason. */
export async function unwrap<Data>(request: Answer<Data> | Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await request;
  if (response.ok) return data as Data;
  const detail = error && typeof error === "object" && "detail" in error ? error.detail : undefined;
  // A lapsed login fails Django's CSRF check first, whose wording means nothing to an author.
  if (response.status === 401 || String(detail).startsWith("CSRF")) throw new Error(t("session.lapsed"));
  const reason = typeof detail === "string" ? detail : t("common.serverError", { status: response.status });
  throw response.status === 404 ? new NotFound(reason) : new Error(reason);
}

export const forBot = (bot: string) => ({ params: { path: { bot } } });
