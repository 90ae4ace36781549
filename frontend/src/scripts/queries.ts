/** What the server knows about a script. */
import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useEffect } from "react";
import { api, unwrap } from "../api/client";
import type { Files } from "../draft/files";
import { own } from "../draft/objects";
import type { DraftStore } from "../draft/store";
import { useBot, useDraft } from "../workspace/context";

export const galleryQuery = queryOptions({
  queryKey: ["gallery"],
  queryFn: () => unwrap(api.GET("/api/editor/gallery")),
  staleTime: Infinity,
});

export async function saveFirst(draft: DraftStore) {
  if (!(await draft.save())) throw new Error(t("scripts.notSaved"));
}

const revisions = new WeakMap<Files, number>();
let latestRevision = 0;

function revisionOf(files: Files) {
  if (!revisions.has(files)) revisions.set(files, ++latestRevision);
  return revisions.get(files);
}

/** Asks about the script as it is saved, and again after each save. */
function useAboutScript<Data>(topic: unknown[], script: string, ask: (bot: string) => Promise<Data>) {
  const { id, draft } = useBot();
  const saved = useDraft((state) => state.saved);
  useEffect(() => void draft.save(), [draft, script]);
  return useQuery({
    queryKey: ["about script", id, script, ...topic, revisionOf(saved)],
    queryFn: () => ask(id),
    enabled: own(saved.scripts, script) !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export const fetchImports = (bot: string, script: string, movedTo?: string) =>
  unwrap(
    api.GET("/api/editor/bots/{bot}/script-imports", {
      params: { path: { bot }, query: { script, moved_to: movedTo } },
    }),
  );

export const useImports = (script: string, movedTo?: string) =>
  useAboutScript(["imports", movedTo], script, (bot) => fetchImports(bot, script, movedTo));

export const useSetups = (script: string) =>
  useAboutScript(["setups"], script, (bot) =>
    unwrap(api.GET("/api/editor/bots/{bot}/trials", { params: { path: { bot }, query: { script } } })),
  );
