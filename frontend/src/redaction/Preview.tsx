import { Stack, Text, Textarea, Title } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { ErrorNotice, Notice } from "../ui/Notice";
import classes from "./redaction.module.css";
import { nameOf, toneOf, type Rule } from "./rules";
import { Streaming } from "./Streaming";

interface MarkedProps {
  title: string;
  parts: Schemas["SamplePart"][];
  rules: Rule[];
  showing: "text" | "replacement";
}

function Marked({ title, parts, rules, showing }: MarkedProps) {
  function show({ rule: index, ...part }: Schemas["SamplePart"], key: number) {
    if (typeof index !== "number") return part.text;
    const rule = rules[index];
    const name = `${t("redaction.rule", { number: index + 1 })}: ${rule ? nameOf(rule) : ""}`;
    return (
      <mark key={key} style={toneOf(index)} title={name} data-rule={showing === "text" ? index + 1 : undefined}>
        {part[showing]}
      </mark>
    );
  }
  return (
    <section aria-label={title}>
      <Title order={3} className={classes.label}>
        {title}
      </Title>
      <p className={classes.text}>{parts.map(show)}</p>
    </section>
  );
}

interface Props {
  text: string;
  onChange: (text: string) => void;
  rules: Rule[];
  preview: Schemas["RedactionPreview"] | undefined;
  error: Error | null;
}

export function Preview({ text, onChange, rules, preview, error }: Props) {
  const skipped = preview?.skipped.map((index) => index + 1) ?? [];
  const isWorthShowing = preview?.parts.length && rules.length > skipped.length;
  return (
    <Stack component="section" gap="sm" aria-label={t("redaction.preview")}>
      <Title order={2}>{t("redaction.preview")}</Title>
      <Textarea
        label={t("redaction.sample")}
        minRows={2}
        maxRows={8}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
      <ErrorNotice error={error} />
      {preview?.failure && <Notice tone="error">{t("redaction.failure", { cause: preview.failure })}</Notice>}
      {isWorthShowing ? (
        <>
          <Marked title={t("redaction.found")} parts={preview.parts} rules={rules} showing="text" />
          <Marked title={t("redaction.result")} parts={preview.parts} rules={rules} showing="replacement" />
          <Streaming steps={preview.steps} />
        </>
      ) : (
        !preview?.failure && (
          <Text size="xs" c="dimmed">
            {t("redaction.previewHint")}
          </Text>
        )
      )}
      {skipped.length > 0 && (
        <Notice>{t("redaction.skipped", { count: skipped.length, numbers: skipped.slice(0, 20).join(", ") })}</Notice>
      )}
    </Stack>
  );
}
