/** What an author has typed into a script's trial. It stays in this browser. What is absent comes from the server. */
import { useLocalStorage } from "@mantine/hooks";
import type { Schemas } from "../api/types";
import { own } from "../draft/objects";

export type Setup = Schemas["TrialSetup"];
export type Row = Record<string, string>;

export interface Samples {
  role?: string;
  /** A form's under `form`, and a field's under its type, so that renaming a node or a field loses none. */
  tables?: Record<string, Row[]>;
  slots?: Record<string, string>;
  message?: string;
  modelReply?: string;
  reply?: string;
}

const keyOf = (bot: string, script: string) => `trial-samples/${bot}/${script}`;

export function useSamples(bot: string, script: string) {
  const [samples, setSamples] = useLocalStorage<Samples>({
    key: keyOf(bot, script),
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  return [samples, (changes: Samples) => setSamples({ ...samples, ...changes })] as const;
}

export function copySamples(bot: string, from: string, to: string) {
  const stored = localStorage.getItem(keyOf(bot, from));
  if (stored) localStorage.setItem(keyOf(bot, to), stored);
}

const onlyColumn = ({ role, columns }: Setup) => (role.kind === "field_validator" ? columns[0] : undefined);

export function rowsOf(samples: Samples, setup: Setup): Row[] {
  const column = onlyColumn(setup);
  const stored = samples.tables?.[column?.type ?? "form"];
  return (column ? stored?.map((row) => ({ [column.name]: row.value ?? "" })) : stored) ?? setup.rows;
}

/** Without `rows`, the table goes back to the server's. */
export function withRows(samples: Samples, setup: Setup, rows: Row[] | undefined): Samples {
  const column = onlyColumn(setup);
  const stored = column ? rows?.map((row) => ({ value: own(row, column.name) ?? "" })) : rows;
  return { tables: { ...samples.tables, [column?.type ?? "form"]: stored } as Samples["tables"] };
}

/** The cells of the present columns alone. */
export const cellsOf = (row: Row, { columns }: Setup): Row =>
  Object.fromEntries(columns.map(({ name }) => [name, own(row, name) ?? ""]));

export const isBlank = (row: Row) => Object.values(row).every((cell) => !cell.trim());
