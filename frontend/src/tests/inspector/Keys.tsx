import { Button, Group, Input, Menu, Stack, Text, Textarea } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { assign } from "../../draft/objects";
import type { tests } from "../../i18n/en/tests";
import { bindText, type KeyOf } from "../../inspector/bind";
import type { Editing } from "../../inspector/editing";
import { IconButton } from "../../ui/IconButton";
import { isGiven } from "../steps";
import classes from "./inspector.module.css";

type Words = keyof typeof tests.tests.keys;

export type KeyEditors<Part> = {
  [Key in keyof Part]?: { words: Words; first: Part[Key]; input: (label: string) => ReactNode; hidden?: boolean };
};

interface Props<Part> {
  of: Editing<Part>;
  editors: KeyEditors<Part>;
  addLabel?: string;
  /** Shown while no key is set. */
  none?: string;
}

/** The inputs of the keys that are set, and a menu of those that are not. */
export function Keys<Part extends object>({ of, editors, addLabel = t("tests.row.more"), none }: Props<Part>) {
  const box = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(false);
  const all = (Object.keys(editors) as (keyof Part & string)[]).flatMap((key) => {
    const editor = editors[key];
    return editor
      ? { key, ...editor, title: t(`tests.keys.${editor.words}.title`), hint: t(`tests.keys.${editor.words}.hint`) }
      : [];
  });
  const used = all.filter(({ key }) => isGiven(of.value[key]));
  const unused = all.filter((editor) => !used.includes(editor) && !editor.hidden);
  const store = (key: string, value: unknown) => of.edit((part) => assign<object>(part, { [key]: value }));

  function add(key: string, first: unknown) {
    setChosen(true);
    flushSync(() => store(key, first));
    box.current?.querySelector<HTMLElement>(`:scope > [data-key="${key}"] :is(input, textarea)`)?.focus();
  }

  return (
    <Stack gap="sm" ref={box}>
      {!used.length && none && (
        <Text size="xs" c="dimmed">
          {none}
        </Text>
      )}
      {used.map(({ key, title, hint, input }) => (
        <div key={key} role="group" aria-label={title} data-key={key} className={classes.key}>
          <Group justify="space-between" wrap="nowrap" gap="xs" className={classes.keyTitle}>
            <Text size="xs" fw={500} flex="none">
              {title}
            </Text>
            <Text size="xs" c="dimmed" truncate flex={1} title={hint}>
              {hint}
            </Text>
            <IconButton
              size="sm"
              icon={IconX}
              label={t("common.remove", { name: title })}
              onClick={() => store(key, undefined)}
            />
          </Group>
          {input(title)}
          {of.errorAt(key) && <Input.Error>{of.errorAt(key)}</Input.Error>}
        </div>
      ))}
      {unused.length > 0 && (
        <Menu returnFocus={!chosen} onOpen={() => setChosen(false)}>
          <Menu.Target>
            <Button
              variant="subtle"
              size="compact-xs"
              fw={500}
              className={classes.add}
              leftSection={<IconPlus size={14} />}
            >
              {addLabel}
            </Button>
          </Menu.Target>
          <Menu.Dropdown maw={300}>
            {unused.map(({ key, title, hint, first }) => (
              <Menu.Item key={key} onClick={() => add(key, first)}>
                {title}
                {hint && (
                  <Text size="xs" c="dimmed">
                    {hint}
                  </Text>
                )}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </Stack>
  );
}

/** The editor of a key that holds one text. `Keys` shows its error. */
export const textKey = <Part extends object>(of: Editing<Part>, key: KeyOf<Part, string>, words: Words) => ({
  words,
  first: "",
  input: (label: string) => <Textarea aria-label={label} {...bindText(of, key, "")} error={!!of.errorAt(key)} />,
});
