import { IconFileText } from "@tabler/icons-react";
import { t } from "i18next";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { useBot } from "../workspace/context";
import classes from "./sources.module.css";

export function SourceLink({ source: { file, page, heading } }: { source: Schemas["Source"] }) {
  const { id } = useBot();
  const label = [file, page && t("knowledge.page", { page }), heading].filter(Boolean).join(" · ");
  return (
    <Link href={paths.knowledge(id, file)} className={classes.source} title={label}>
      <IconFileText size={13} />
      <span>{label}</span>
    </Link>
  );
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
