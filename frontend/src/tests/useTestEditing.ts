import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, forBot, unwrap } from "../api/client";
import type { Schemas, TestDocument } from "../api/types";
import { testFile } from "../draft/files";
import { own } from "../draft/objects";
import { scriptCreator } from "../draft/scripts";
import { editingOf } from "../inspector/editing";
import { useBot, useDraft } from "../workspace/context";

export type Step = Schemas["Step"];

/** Asks again after each save. */
export function useTestChecks() {
  const { id } = useBot();
  const versions = useDraft((state) => state.versions);
  return useQuery({
    queryKey: ["test checks", id, versions],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/test-checks", forBot(id))),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  }).data;
}

export function useTestEditing(file: string, test: TestDocument) {
  const { draft, catalog } = useBot();
  const problems = useTestChecks()?.problems.filter((problem) => problem.file === testFile(file)) ?? [];
  return editingOf(test, problems, (recipe, typingIn) =>
    draft.edit(
      (files) => recipe(own(files.tests, file) ?? {}, scriptCreator(files, catalog, file), files),
      typingIn && `${testFile(file)}/${typingIn}`,
    ),
  );
}
