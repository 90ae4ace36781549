import { TextInput } from "@mantine/core";
import { IconChartDonut, IconPlayerPlay, IconPlus, IconSearch } from "@tabler/icons-react";
import { t } from "i18next";
import { memo, useState } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { testFile } from "../draft/files";
import { EditableBy } from "../team/Restricted";
import { IconButton } from "../ui/IconButton";
import { useBot, useDraft } from "../workspace/context";
import { ProblemMark } from "../workspace/Problems";
import { titleOf } from "./names";
import { runsOf } from "./runs";
import { TestState } from "./StateIcon";
import classes from "./tests.module.css";
import { useTestChecks } from "./useTestEditing";

const FILTER_FROM = 12;

const Entry = memo(function Entry(props: { file: string; title: string; current: boolean; problems: number }) {
  const { file, title, current, problems } = props;
  return (
    <Link
      href={paths.tests(useBot().id, file)}
      className={classes.entry}
      title={`${title}\n${testFile(file)}`}
      aria-current={current ? "page" : undefined}
    >
      <TestState test={file} />
      <span>{title}</span>
      <ProblemMark count={problems} />
    </Link>
  );
});

export function TestList({ selected, onAdd }: { selected: string | undefined; onAdd: () => void }) {
  const bot = useBot();
  const tests = Object.entries(useDraft((state) => state.files.tests));
  const problems = useTestChecks()?.problems ?? [];
  const [filter, setFilter] = useState("");
  const shown = tests
    .map(([file, test]) => ({ file, title: titleOf(file, test) }))
    .filter(({ file, title }) => `${title} ${file}`.toLowerCase().includes(filter.trim().toLowerCase()))
    .sort((a, b) => a.title.localeCompare(b.title, undefined, { numeric: true }));
  return (
    <nav className={classes.list} aria-label={t("tests.title")}>
      <Link href={paths.tests(bot.id)} className={classes.entry} aria-current={selected ? undefined : "page"}>
        <IconChartDonut size={16} />
        <span>{t("tests.overview")}</span>
      </Link>
      <div className={classes.heading}>
        <h2>{t("tests.title")}</h2>
        <EditableBy>
          <IconButton
            size="sm"
            icon={IconPlayerPlay}
            label={t("tests.runAll")}
            onClick={() => void runsOf(bot).run()}
          />
          <IconButton size="sm" icon={IconPlus} label={t("tests.add")} onClick={onAdd} />
        </EditableBy>
      </div>
      {(tests.length >= FILTER_FROM || filter) && (
        <TextInput
          mb={4}
          leftSection={<IconSearch size={14} />}
          aria-label={t("tests.filter")}
          placeholder={t("tests.filter")}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {shown.map(({ file, title }) => (
        <Entry
          key={file}
          file={file}
          title={title}
          current={file === selected}
          problems={problems.filter((problem) => problem.file === testFile(file)).length}
        />
      ))}
    </nav>
  );
}
