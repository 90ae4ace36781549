import { api, unwrap } from "../api/client";

export const archiveUrl = (bot: string, deployment?: number) =>
  `/api/editor/bots/${encodeURIComponent(bot)}/archive${deployment ? `?deployment=${deployment}` : ""}`;

/** Makes a new bot, or replaces the draft of `into`. */
export function importArchive(file: File, into?: string) {
  const form = new FormData();
  form.set("file", file);
  const request = { params: { query: { into } }, body: { file: file.name }, bodySerializer: () => form };
  return unwrap(api.POST("/api/editor/archives", request));
}
