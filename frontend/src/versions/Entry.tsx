import type { PropsWithChildren, ReactNode } from "react";
import { Link } from "wouter";
import classes from "./versions.module.css";

interface Props {
  href: string;
  current: boolean;
  title: ReactNode;
  /** Beside the link, since it cannot be inside. */
  action?: ReactNode;
}

/** One deployment or version in a list, with its author and time below. */
export function Entry({ href, current, title, action, children }: PropsWithChildren<Props>) {
  return (
    <li className={classes.entry} data-current={current || undefined}>
      <Link href={href} replace aria-current={current ? "true" : undefined}>
        <strong>{title}</strong>
        {children}
      </Link>
      {action}
    </li>
  );
}
