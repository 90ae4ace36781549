import { Button, FileButton, Loader, Progress, TextInput } from "@mantine/core";
import { IconAlertCircle, IconFileText, IconFolder, IconPencil, IconPlus, IconTrash } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { EditableBy } from "../team/Restricted";
import { IconButton } from "../ui/IconButton";
import { useBot } from "../workspace/context";
import type { FileTask } from "./FileDialog";
import classes from "./knowledge.module.css";
import { folderOf, foldersOf, isUnread, type KnowledgeFile } from "./queries";

const FILTER_FROM = 12;
const AT_A_TIME = 200;

interface Props {
  files: KnowledgeFile[];
  selected: KnowledgeFile | undefined;
  /** The folder that files are held over. */
  dropTarget: string | undefined;
  onPick: (files: File[], folder: string) => void;
  onTask: (task: FileTask) => void;
}

function Row({ file, current }: { file: KnowledgeFile; current: boolean }) {
  const { id } = useBot();
  const { name, state, passages, embedded, error } = file;
  const Glyph = error ? IconAlertCircle : IconFileText;
  const percent = Math.floor((100 * embedded) / (passages || 1));
  return (
    <li>
      <Link
        href={paths.knowledge(id, name)}
        className={classes.file}
        data-state={state}
        aria-current={current || undefined}
      >
        {isUnread(file) ? <Loader size={15} /> : <Glyph size={15} />}
        <div>
          <div className={classes.name}>{name.split("/").at(-1)}</div>
          <small>{state === "failed" ? error : t(`knowledge.states.${state}`, { count: passages, percent })}</small>
          {file.blank_pages && (
            <small className={classes.name}>{t("knowledge.blank", { pages: file.blank_pages })}</small>
          )}
          {state === "embedding" && <Progress value={percent} size={3} mt={4} aria-label={name} />}
        </div>
      </Link>
    </li>
  );
}

function FolderHeading({ name, files, onPick, onTask }: { name: string } & Omit<Props, "selected" | "dropTarget">) {
  const task = (to: FileTask["to"]) => () =>
    onTask({ to, name, count: files.filter((file) => file.name.startsWith(`${name}/`)).length });
  return (
    <div className={classes.folder}>
      <IconFolder size={15} />
      <h3 className={classes.name} title={name}>
        {name}
      </h3>
      <EditableBy>
        <FileButton multiple onChange={(picked) => onPick(picked, name)}>
          {({ onClick }) => (
            <IconButton icon={IconPlus} size="sm" label={t("knowledge.addTo", { name })} onClick={onClick} />
          )}
        </FileButton>
        <IconButton icon={IconPencil} size="sm" label={t("knowledge.moveNamed", { name })} onClick={task("move")} />
        <IconButton icon={IconTrash} size="sm" label={t("common.deleteNamed", { name })} onClick={task("delete")} />
      </EditableBy>
    </div>
  );
}

export function FileList({ selected, dropTarget, ...props }: Props) {
  const [filter, setFilter] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const matching = props.files.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  // In a long list, those that need attention are among the ones shown.
  const shown = matching.filter(({ error }, index) => error ?? index < most);
  const folders = ["", ...foldersOf(shown)];
  return (
    <div className={classes.files}>
      {(filter || props.files.length > FILTER_FROM) && (
        <TextInput
          m={4}
          aria-label={t("knowledge.filter")}
          placeholder={t("knowledge.filter")}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {folders.map((folder) => (
        <div
          key={folder}
          data-folder={folder || undefined}
          data-over={(!!folder && folder === dropTarget) || undefined}
        >
          {folder && <FolderHeading name={folder} {...props} />}
          <ul>
            {shown
              .filter(({ name }) => folderOf(name) === folder)
              .map((file) => (
                <Row key={file.name} file={file} current={file === selected} />
              ))}
          </ul>
        </div>
      ))}
      {shown.length < matching.length && (
        <Button variant="subtle" fullWidth onClick={() => setMost(most + AT_A_TIME)}>
          {t("knowledge.more")}
        </Button>
      )}
    </div>
  );
}
