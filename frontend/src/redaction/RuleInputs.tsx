import { Checkbox, Group, Input, Stack, Text, TextInput } from "@mantine/core";
import { t } from "i18next";
import { assign } from "../draft/objects";
import { bindFlag, bindText } from "../inspector/bind";
import type { Editing } from "../inspector/editing";
import { LinesInput } from "../inspector/LinesInput";
import { markAt } from "../inspector/seeking";
import { phrasesOf, type Rule } from "./rules";

function PhrasesInput({ of }: { of: Editing<Rule> }) {
  const key = of.value.phrases ? "phrases" : "phrase";
  function change(lines: string[] = []) {
    const isList = lines.length > 1;
    const changes = { phrase: isList ? undefined : (lines[0] ?? ""), phrases: isList ? lines : undefined };
    of.edit((rule) => assign(rule, changes), "phrases");
  }
  return (
    <LinesInput
      label={t("redaction.phrases")}
      description={t("redaction.phrasesHint")}
      autosize={false}
      rows={5}
      resize="vertical"
      spellCheck={false}
      lines={phrasesOf(of.value)}
      onChange={change}
      error={of.errorAt(key)}
      {...markAt([...of.location, key])}
    />
  );
}

export function RuleInputs({ of }: { of: Editing<Rule> }) {
  const rule = of.value;
  const isPattern = typeof rule.pattern === "string";
  const hasPhrases = !rule.preset && !isPattern;
  const removes = rule.with === "";
  return (
    <Stack gap="sm" p="sm" pt={4}>
      {rule.preset && (
        <Text size="xs" c="dimmed">
          {t(`redaction.presetHints.${rule.preset}`)}
        </Text>
      )}
      {isPattern && (
        <TextInput
          className="mono"
          label={t("redaction.pattern")}
          description={t("redaction.patternHint")}
          placeholder="sk-[A-Za-z0-9]+"
          spellCheck={false}
          {...bindText(of, "pattern", "")}
        />
      )}
      {hasPhrases && <PhrasesInput of={of} />}
      <TextInput
        label={t("redaction.with")}
        placeholder={removes ? "" : "[REDACTED]"}
        disabled={removes}
        {...bindText(of, "with")}
      />
      <Group gap="md" align="flex-start">
        <Checkbox
          label={t("redaction.remove")}
          checked={removes}
          onChange={(event) => of.set({ with: event.target.checked ? "" : undefined })}
        />
        {(hasPhrases || rule.whole_words) && (
          <Checkbox
            label={t("redaction.wholeWords")}
            error={of.errorAt("whole_words")}
            {...bindFlag(of, "whole_words")}
            {...markAt([...of.location, "whole_words"])}
          />
        )}
      </Group>
      {of.errorAt() && <Input.Error>{of.errorAt()}</Input.Error>}
    </Stack>
  );
}
