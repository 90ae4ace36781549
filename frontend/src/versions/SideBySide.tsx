import { t } from "i18next";
import { useMemo, useState } from "react";
import { MarkedWords } from "../ui/WordDiff";
import { rowsOf, type Row } from "./rows";
import classes from "./SideBySide.module.css";

interface Props {
  before: string | null;
  after: string | null;
  titles: [string, string];
  maxHeight?: string;
}

const ROWS_AT_A_TIME = 500;

function Side({ row, side }: { row: Row; side: "left" | "right" }) {
  const { changed, left, right, [side]: line } = row;
  const kind = line ? (changed ? { left: "del", right: "ins" }[side] : undefined) : "none";
  return (
    <>
      <td className={classes.number} data-kind={kind}>
        {line?.number}
      </td>
      <td className={classes.text} data-kind={kind}>
        {changed && left && right ? (
          <MarkedWords before={left.text} after={right.text} only={side === "left" ? "before" : "after"} />
        ) : (
          line?.text
        )}
      </td>
    </>
  );
}

const RowView = ({ row }: { row: Row }) => (
  <tr>
    <Side row={row} side="left" />
    <Side row={row} side="right" />
  </tr>
);

function More({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <tr>
      <td colSpan={4} className={classes.more}>
        <button type="button" onClick={onClick}>
          {label}
        </button>
      </td>
    </tr>
  );
}

function Rows({ rows }: { rows: ReturnType<typeof rowsOf> }) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  return (
    <>
      {rows
        .slice(0, shown)
        .map((row, index) =>
          "folded" in row ? <Folded key={index} rows={row.folded} /> : <RowView key={index} row={row} />,
        )}
      {rows.length > shown && <More label={t("diff.more")} onClick={() => setShown(shown + ROWS_AT_A_TIME)} />}
    </>
  );
}

function Folded({ rows }: { rows: Row[] }) {
  const [opened, setOpened] = useState(false);
  if (opened) return <Rows rows={rows} />;
  return <More label={t("diff.unchanged", { count: rows.length })} onClick={() => setOpened(true)} />;
}

export function SideBySide({ before, after, titles, maxHeight }: Props) {
  const rows = useMemo(() => rowsOf(before, after), [before, after]);
  return (
    <div className={classes.frame} style={{ maxHeight }} tabIndex={0} role="group" aria-label={t("diff.title")}>
      <table>
        <colgroup>
          <col width={48} />
          <col />
          <col width={48} />
          <col />
        </colgroup>
        <thead>
          <tr>
            {[before, after].map((text, index) => (
              <th key={index} colSpan={2}>
                {titles[index]} {text === null && <small>{t("diff.absent")}</small>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Rows rows={rows} />
        </tbody>
      </table>
    </div>
  );
}
