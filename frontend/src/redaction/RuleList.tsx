import { Button, Group, Input, Menu, Stack, Text, Title } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Schemas, Settings } from "../api/types";
import { assign, moveItem, nonEmpty } from "../draft/objects";
import { optionsOf } from "../inspector/bind";
import { within, type Editing } from "../inspector/editing";
import { Toggle } from "../inspector/Fold";
import list from "../inspector/inspector.module.css";
import { ItemActions } from "../inspector/Section";
import { INPUTS, markAt } from "../inspector/seeking";
import { ProblemMark } from "../workspace/Problems";
import classes from "./redaction.module.css";
import { RuleInputs } from "./RuleInputs";
import { gistOf, nameOf, toneOf, type Rule } from "./rules";

/** An imported bot may have a rule for each of a thousand phrases. */
const SHOWN_AT_ONCE = 40;

function AddRule({ rules, onAdd }: { rules: Rule[]; onAdd: (rule: Rule) => void }) {
  return (
    <Menu position="bottom-end" returnFocus={false}>
      <Menu.Target>
        <Button variant="subtle" size="compact-xs" fw={500} leftSection={<IconPlus size={14} />}>
          {t("redaction.add")}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => onAdd({ phrase: "" })}>{t("redaction.phrases")}</Menu.Item>
        <Menu.Item onClick={() => onAdd({ pattern: "" })}>{t("redaction.pattern")}</Menu.Item>
        <Menu.Divider />
        {optionsOf(t("redaction.presets", { returnObjects: true })).map(({ value: preset, label }) => (
          <Menu.Item
            key={preset}
            disabled={rules.some((rule) => rule.preset === preset)}
            onClick={() => onAdd({ preset })}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function RuleList({ of, parts }: { of: Editing<Settings>; parts: Schemas["SamplePart"][] }) {
  const rules = of.value.redact ?? [];
  const [opened, setOpened] = useState(() => rules.findIndex((_, index) => of.hasErrorUnder("redact", index)));
  const [limit, setLimit] = useState(SHOWN_AT_ONCE);
  const rows = useRef<HTMLDivElement>(null);
  const isShown = (index: number) => index < limit || index === opened || of.hasErrorUnder("redact", index);
  const error = of.errorAt("redact");

  function add(rule: Rule) {
    flushSync(() => {
      of.edit((settings) => (settings.redact = [...(settings.redact ?? []), rule]));
      setOpened(rules.length);
    });
    rows.current?.lastElementChild?.querySelector<HTMLElement>(INPUTS)?.focus();
  }

  function move(from: number, to: number) {
    of.edit((settings) => moveItem(settings.redact ?? [], from, to));
    if (opened === from || opened === to) setOpened(opened === from ? to : from);
  }

  function remove(index: number) {
    of.edit((settings) => assign(settings, { redact: nonEmpty(rules.toSpliced(index, 1)) }));
    setOpened(-1);
  }

  function show(rule: Rule, index: number) {
    const editing = within(of, ["redact", index], rule);
    const name = t("redaction.rule", { number: index + 1 });
    const count = parts.filter((part) => part.rule === index).length;
    return (
      <div key={index} role="group" aria-label={name} {...markAt(editing.location)}>
        <div className={list.row}>
          <Toggle
            open={opened === index}
            hides={[editing.location]}
            onClick={() => setOpened(opened === index ? -1 : index)}
          >
            <span className={classes.number} style={toneOf(index)}>
              {index + 1}
            </span>
            <strong className={classes.fixed}>{nameOf(rule)}</strong>
            <small>{gistOf(rule)}</small>
            <ProblemMark count={editing.problems.length} />
            {count > 0 && <span className={classes.count}>{t("redaction.matches", { count })}</span>}
          </Toggle>
          <ItemActions
            name={name}
            index={index}
            count={rules.length}
            onMove={(to) => move(index, to)}
            onRemove={() => remove(index)}
          />
        </div>
        {opened === index && <RuleInputs of={editing} />}
      </div>
    );
  }

  return (
    <Stack component="section" gap="sm" aria-label={t("redaction.rules")} {...markAt(["redact"])}>
      <div>
        <Group justify="space-between" wrap="nowrap">
          <Title order={2}>{t("redaction.rules")}</Title>
          <AddRule rules={rules} onAdd={add} />
        </Group>
        <Text size="xs" c="dimmed" mt={4}>
          {t("redaction.lead")}
        </Text>
      </div>
      {error && <Input.Error>{error}</Input.Error>}
      {!rules.length && (
        <div className={classes.empty}>
          <Text size="xs">{t("redaction.empty")}</Text>
          <Group gap="xs" justify="center">
            <Button variant="default" onClick={() => add({ phrase: "" })}>
              {t("redaction.addPhrases")}
            </Button>
            <Button
              variant="default"
              onClick={() => {
                const presets = optionsOf(t("redaction.presets", { returnObjects: true }));
                of.set({ redact: presets.map(({ value }) => ({ preset: value })) });
              }}
            >
              {t("redaction.addPresets")}
            </Button>
          </Group>
        </div>
      )}
      <div ref={rows} className={list.list}>
        {rules.map((rule, index) => isShown(index) && show(rule, index))}
      </div>
      {rules.length > limit && (
        <Button variant="subtle" onClick={() => setLimit(limit + 5 * SHOWN_AT_ONCE)}>
          {t("redaction.more", { rest: rules.length - limit })}
        </Button>
      )}
    </Stack>
  );
}
