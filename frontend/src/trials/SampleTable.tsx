import { Button, Group, Text } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState, type ClipboardEvent, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import type { Schemas } from "../api/types";
import { own, same } from "../draft/objects";
import { IconButton } from "../ui/IconButton";
import { Notice } from "../ui/Notice";
import { gridOf, pasted } from "./pasting";
import { RowOutcome } from "./RowOutcome";
import { cellsOf, type Row, type Setup } from "./samples";
import classes from "./table.module.css";

interface Props {
  setup: Setup;
  rows: Row[];
  maxRows: number;
  /** The rows that `results` are of. */
  tried: Row[];
  results: Schemas["RowResult"][];
  /** Without rows, it goes back to the suggested ones. */
  onChange: (rows: Row[] | undefined) => void;
}

export function SampleTable({ setup, rows, maxRows, tried, results, onChange }: Props) {
  const { columns } = setup;
  const body = useRef<HTMLTableSectionElement>(null);
  const [tooMany, setTooMany] = useState(false);

  function change(edited: Row[]) {
    setTooMany(edited.length > maxRows);
    if (edited.length <= maxRows) onChange(edited);
  }

  const focus = (row: number, column: number) => body.current?.rows[row]?.querySelectorAll("input")[column]?.focus();

  function addRow() {
    flushSync(() => change([...rows, {}]));
    focus(rows.length, 0);
  }

  function onKeyDown(event: KeyboardEvent, row: number, column: number) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (event.key === "Enter" && row === rows.length - 1) addRow();
    else focus(row + step, column);
  }

  function onPaste(event: ClipboardEvent, row: number, column: number) {
    const grid = gridOf(event.clipboardData.getData("text/plain"));
    if (grid.flat().length < 2) return;
    event.preventDefault();
    const names = columns.map(({ name }) => name);
    change(pasted(rows, names, grid, row, column));
  }

  return (
    <div>
      <div className={classes.frame}>
        <table aria-label={t("trials.table")}>
          <thead>
            <tr>
              {columns.map(({ name, type, required }, index) => (
                <th key={index}>
                  {name}
                  <small>
                    {required ? t(`fieldTypes.${type}`) : t("trials.optional", { type: t(`fieldTypes.${type}`) })}
                  </small>
                </th>
              ))}
              <th className={classes.outcome}>{t("trials.result")}</th>
            </tr>
          </thead>
          <tbody ref={body}>
            {rows.map((row, top) => {
              const cells = cellsOf(row, setup);
              const result = results[same(tried[top], cells) ? top : tried.findIndex((other) => same(other, cells))];
              return (
                <tr key={top}>
                  {columns.map(({ name }, left) => (
                    <td key={left} data-blamed={result?.fields.includes(name) || undefined}>
                      <input
                        aria-label={t("trials.cell", { name, row: top + 1 })}
                        spellCheck={false}
                        value={own(row, name) ?? ""}
                        onChange={({ target }) =>
                          change(rows.map((old) => (old === row ? { ...row, [name]: target.value } : old)))
                        }
                        onKeyDown={(event) => onKeyDown(event, top, left)}
                        onPaste={(event) => onPaste(event, top, left)}
                      />
                    </td>
                  ))}
                  <td className={classes.outcome}>
                    <div>
                      {result && <RowOutcome result={result} ofForm={setup.role.kind === "form_validator"} />}
                      <IconButton
                        icon={IconX}
                        size="sm"
                        className={classes.remove}
                        label={t("trials.removeRow", { row: top + 1 })}
                        onClick={() => change(rows.filter((other) => other !== row))}
                      />
                    </div>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <Group gap="xs" mt={6} mb={tooMany ? 6 : 0}>
        <Button variant="subtle" size="compact-xs" fw={500} leftSection={<IconPlus size={14} />} onClick={addRow}>
          {t("trials.addRow")}
        </Button>
        <Text size="xs" c="dimmed" flex={1}>
          {t("trials.hints.rows")} {columns.some((column) => column.computed_choices) && t("trials.hints.nthChoice")}
        </Text>
        {!rows.length && (
          <Button variant="subtle" size="compact-xs" fw={500} onClick={() => onChange(undefined)}>
            {t("trials.suggestRows")}
          </Button>
        )}
      </Group>
      {tooMany && <Notice tone="error">{t("trials.tooManyRows", { limit: maxRows })}</Notice>}
    </div>
  );
}
