import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { saveFirst } from "../saving/Conflicts";
import { useBot } from "../workspace/context";
import { refreshVersions } from "./queries";

/** For a request that replaces files of the draft. What they were is in the history before it is sent. */
export function useReplaceDraft<Input, Result>(request: (input: Input) => Promise<Result>) {
  const { id, draft } = useBot();
  return useMutation({
    async mutationFn(input: Input) {
      if (!(await saveFirst(draft))) throw new Error(t("versions.saveFirst"));
      const result = await request(input);
      await refreshVersions(id);
      return result;
    },
  });
}
