import { Button, Stack, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { api, unwrap } from "../api/client";
import type { TestDocument } from "../api/types";
import { own } from "../draft/objects";
import { bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { ErrorNotice } from "../ui/Notice";
import { PaneBody } from "../ui/Pane";
import { useBot } from "../workspace/context";
import { ProblemList } from "../workspace/Problems";

export function Unreadable({ file, of }: { file: string; of: Editing<TestDocument> }) {
  const { id, draft } = useBot();
  const reading = useMutation({
    async mutationFn() {
      const text = of.value.unreadable;
      if (!(await draft.save())) throw new Error(t("testRuns.notSaved"));
      const params = { path: { bot: id }, query: { name: file } };
      const test = await unwrap(api.GET("/api/editor/bots/{bot}/test-document", { params }));
      if (typeof test.unreadable === "string") throw new Error(t("tests.unreadable.still"));
      // What was typed meanwhile is newer than what the server has read.
      draft.edit((files) => own(files.tests, file)?.unreadable === text && (files.tests[file] = test));
    },
  });
  return (
    <PaneBody>
      <Stack p="md" maw={752} mx="auto" gap="sm">
        <Text c="dimmed">{t("tests.unreadable.lead")}</Text>
        <Textarea
          className="mono"
          aria-label={t("tests.unreadable.text")}
          spellCheck={false}
          minRows={8}
          maxRows={22}
          {...bindText(of, "unreadable", "")}
        />
        {of.problems.length > 0 && <ProblemList problems={of.problems} />}
        <ErrorNotice error={reading.error} />
        <Button variant="default" mr="auto" loading={reading.isPending} onClick={() => reading.mutate()}>
          {t("tests.unreadable.open")}
        </Button>
      </Stack>
    </PaneBody>
  );
}
