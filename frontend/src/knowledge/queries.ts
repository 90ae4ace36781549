import { queryOptions, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { api, forBot, queryClient, unwrap } from "../api/client";
import type { Problem, Schemas } from "../api/types";
import { knowledgeFile } from "../draft/files";
import { useBot } from "../workspace/context";

export type KnowledgeFile = Schemas["KnowledgeFile"];

const POLL_MS = 700;
// Under "versions", so that a restore or an import refreshes it too.
const keyOf = (bot: string) => ["versions", bot, "knowledge"];

export const isUnread = ({ state }: KnowledgeFile) => state === "waiting" || state === "reading";

export const knowledgeQuery = (bot: string) =>
  queryOptions({
    queryKey: keyOf(bot),
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/knowledge", forBot(bot))),
    refetchInterval: ({ state: { data } }) =>
      data?.files.some((file) => isUnread(file) || file.state === "embedding") ? POLL_MS : false,
  });

export const useKnowledge = () => useQuery(knowledgeQuery(useBot().id));

/** As they were last fetched, if they were. */
export const knownFiles = (bot: string) => queryClient.getQueryData(knowledgeQuery(bot).queryKey)?.files;

/** Differs once a file is added, replaced, moved or deleted. */
export const stampOf = (files: KnowledgeFile[]) => JSON.stringify(files.map(({ name, version }) => [name, version]));

export const refreshKnowledge = (bot: string) => queryClient.invalidateQueries({ queryKey: keyOf(bot) });

/** What keeps the draft from being deployed. */
export function useKnowledgeProblems(): Problem[] {
  return (useKnowledge().data?.files ?? [])
    .filter((file) => file.error ?? isUnread(file))
    .map(({ name, error }) => ({ file: knowledgeFile(name), message: error ?? t("knowledge.stillReading") }));
}

export const folderOf = (name: string) => name.slice(0, Math.max(name.lastIndexOf("/"), 0));

/** Those that hold only other folders too. */
export function foldersOf(files: KnowledgeFile[]): string[] {
  const folders = new Set<string>();
  for (const { name } of files) {
    for (let folder = folderOf(name); folder; folder = folderOf(folder)) folders.add(folder);
  }
  return [...folders].sort();
}

const plain = (folder: string) => folder.replace(/^[\s/]+|[\s/]+$/g, "").toLowerCase();

/** Of a template, that is known only in a conversation. */
export function lacksFolder(files: KnowledgeFile[], named: string | null | undefined) {
  const folder = plain(named ?? "");
  return !!folder && !folder.includes("{") && !foldersOf(files).map(plain).includes(folder);
}
