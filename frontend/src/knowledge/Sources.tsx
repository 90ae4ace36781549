import { IconFileText } from "@tabler/icons-react";
import { t } from "i18next";
import { use } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { BotContext } from "../workspace/context";
import classes from "./sources.module.css";

export function SourceLink({ source: { file, page, heading } }: { source: Schemas["Source"] }) {
  const bot = use(BotContext);
  const label = [file, page && t("knowledge.page", { page }), heading].filter(Boolean).join(" · ");
  const shown = {
    className: classes.source,
    title: label,
    children: (
      <>
        <IconFileText size={13} />
        <span>{label}</span>
      </>
    ),
  };
  return bot ? <Link href={paths.knowledge(bot.id, file)} {...shown} /> : <div {...shown} />;
}

export function Sources({ sources }: { sources: Schemas["Source"][] }) {
  return (
    <ul className={classes.sources} aria-label={t("knowledge.sources")}>
      {sources.map((source, index) => (
        <li key={index}>
          <SourceLink source={source} />
        </li>
      ))}
    </ul>
  );
}
