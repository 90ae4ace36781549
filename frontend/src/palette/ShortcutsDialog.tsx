import { Modal, SimpleGrid, Title } from "@mantine/core";
import { t } from "i18next";
import type { ReactNode } from "react";
import { lookOf, type CommandId } from "./commands";
import { Keys } from "./Keys";
import classes from "./palette.module.css";
import { BOT_COMMANDS, CANVAS_COMMANDS } from "./table";

type Row = [what: string, how: ReactNode];

const rowsOf = (commands: object) =>
  (Object.keys(commands) as CommandId[]).flatMap((id): Row[] => {
    const [key] = lookOf(id).keys ?? [];
    return key ? [[t(`commands.${id}`), <Keys keys={key} />]] : [];
  });

function Rows({ title, rows }: { title: string; rows: Row[] }) {
  return (
    <section className={classes.shortcuts}>
      <Title order={3}>{title}</Title>
      <dl>
        {rows.map(([what, how]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{how}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  const gestures = Object.values(t("palette.gestures", { returnObjects: true }));
  return (
    <Modal opened onClose={onClose} title={t("commands.help")} size={820}>
      <SimpleGrid cols={2} spacing="xl">
        <Rows title={t("palette.onCanvas")} rows={rowsOf(CANVAS_COMMANDS)} />
        <div>
          <Rows title={t("palette.anywhere")} rows={rowsOf(BOT_COMMANDS)} />
          <Rows title={t("palette.withPointer")} rows={gestures.map(({ what, how }) => [what, how])} />
        </div>
      </SimpleGrid>
    </Modal>
  );
}
