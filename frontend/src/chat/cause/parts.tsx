/** The pieces that a step's details are made of. */
import type { Icon } from "@tabler/icons-react";
import { t } from "i18next";
import { useState, type PropsWithChildren, type ReactNode } from "react";
import { language } from "../../i18n/language";
import classes from "./cause.module.css";
import type { tokensOf } from "./steps";

function duration(milliseconds: number): string {
  const [value, unit] = milliseconds < 1000 ? [milliseconds, "ms"] : [milliseconds / 1000, "s"];
  return `${value.toLocaleString(language, { maximumFractionDigits: value < 10 ? 1 : 0 })} ${unit}`;
}

export function Cost({ milliseconds, tokens }: { milliseconds: number; tokens?: ReturnType<typeof tokensOf> }) {
  return (
    <small className={classes.cost}>
      {tokens && <span title={t("chat.cause.tokensHint", tokens)}>{t("chat.cause.tokens", tokens)} · </span>}
      {duration(milliseconds)}
    </small>
  );
}

interface ItemProps {
  icon: Icon;
  title: ReactNode;
  cost?: ReactNode;
  tone?: "good" | "bad";
}

export function Item({ icon: Glyph, title, cost, tone, children }: PropsWithChildren<ItemProps>) {
  return (
    <div className={classes.item} data-tone={tone}>
      <Glyph size={14} />
      <div>
        <div className={classes.title}>
          <span>{title}</span>
          {cost}
        </div>
        {children}
      </div>
    </div>
  );
}

export function Fold({ title, children }: PropsWithChildren<{ title: string }>) {
  const [open, setOpen] = useState(false);
  return (
    <details className={classes.fold} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

/** Names, each beside its value. */
export function Pairs({ pairs }: { pairs: [string, ReactNode][] }) {
  return (
    <dl className={classes.pairs}>
      {pairs.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Json({ value }: { value: unknown }) {
  const compact = JSON.stringify(value);
  return <code>{compact.length > 60 ? JSON.stringify(value, null, 2) : compact}</code>;
}

export function Block({ label, children }: PropsWithChildren<{ label?: string }>) {
  return (
    <div className={classes.block}>
      {label && <small>{label}</small>}
      {children}
    </div>
  );
}
