import { Anchor, Text } from "@mantine/core";
import { t } from "i18next";
import { Fragment } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { inWords } from "../conversations/inWords";
import classes from "./inbox.module.css";
import type { Opened } from "./queries";

function Values({ title, values }: { title: string; values: Record<string, unknown> }) {
  const filled = Object.entries(values).filter(([, value]) => value !== null);
  return (
    <section>
      <h2>{title}</h2>
      {!filled.length && <Text c="dimmed">{t("handover.inbox.noSlots")}</Text>}
      <dl>
        {filled.map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{inWords(value)}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

export function Facts({ bot, id, standing: { user, slots } }: Opened & { standing: Schemas["Standing"] }) {
  return (
    <aside className={classes.facts} aria-label={t("handover.inbox.details")}>
      {user && <Values title={t("handover.inbox.customer")} values={user} />}
      <Values title={t("handover.inbox.slots")} values={slots} />
      <Anchor component={Link} href={paths.conversations(bot, id)} size="xs">
        {t("handover.inbox.transcript")}
      </Anchor>
    </aside>
  );
}
