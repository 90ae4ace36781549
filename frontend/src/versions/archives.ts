import { api, unwrap } from "../api/client";

export const archiveUrl = (bot: string, deployment?: number) =>
  `/api/editor/bots/${encodeURIComponent(bot)}/archive${deployment ? `?deployment=${deployment}` : ""}`;

function upload(file: File) {
  const form = new FormData();
  form.set("file", file);
  return { body: { file: file.name }, bodySerializer: () => form };
}

export const importRasaProject = (file: File) => unwrap(api.POST("/api/editor/rasa-projects", upload(file)));

/** Makes a new bot, or replaces the draft of `into`. */
export function importArchive(file: File, into?: string) {
  return unwrap(api.POST("/api/editor/archives", { params: { query: { into } }, ...upload(file) }));
}
