import { Button, Loader } from "@mantine/core";
import { t } from "i18next";
import { useId, useState, type CSSProperties, type PropsWithChildren, type ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { ErrorNotice } from "../ui/Notice";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";
import type { Tone } from "./Chart";
import { whole } from "./format";
import classes from "./insights.module.css";

const AT_FIRST = 8;

interface CardProps {
  title: string;
  aside?: ReactNode;
  wide?: boolean;
}

export function Card({ title, aside, wide, children }: PropsWithChildren<CardProps>) {
  const id = useId();
  return (
    <section className={classes.card} data-wide={wide} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export const Nothing = ({ children }: PropsWithChildren) => <p className={classes.nothing}>{children}</p>;

export const Waiting = ({ error }: { error: Error | null }) =>
  error ? (
    <ErrorNotice error={error} />
  ) : (
    <Loader size="sm" color="gray" m="auto" my="xl" role="progressbar" aria-label={t("common.loading")} />
  );

/** The first few, and the rest on request. */
export function Listing({ children, atFirst = AT_FIRST }: { children: ReactNode[]; atFirst?: number }) {
  const [all, setAll] = useState(false);
  return (
    <>
      <ul className={classes.list}>{all ? children : children.slice(0, atFirst)}</ul>
      {children.length > atFirst && (
        <Button variant="subtle" color="gray" mt="auto" onClick={() => setAll(!all)}>
          {t(all ? "insights.fewer" : "insights.more")}
        </Button>
      )}
    </>
  );
}

interface RankedProps {
  count: number;
  among: { count: number }[];
  tone?: Tone;
  actions?: ReactNode;
}

export function Ranked({ count, among, tone = "main", actions, children }: PropsWithChildren<RankedProps>) {
  const share = `${(100 * count) / Math.max(...among.map((other) => other.count))}%`;
  return (
    <div className={classes.row}>
      <div className={classes.ranked} data-tone={tone} style={{ "--share": share } as CSSProperties}>
        {children}
      </div>
      <b>{whole(count)}</b>
      {actions}
    </div>
  );
}

/** Leads to the conversation in which it was last seen. */
export function Quote({ seen: { text, seen_at, conversation } }: { seen: Schemas["Seen"] }) {
  const href = paths.conversations(useBot().id, conversation);
  return (
    <Link className={classes.quote} href={href} title={`${text}\n${formatTime(seen_at)}`}>
      {text}
    </Link>
  );
}
