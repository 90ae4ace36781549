import { Badge, Stack, UnstyledButton } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import { useState, type PropsWithChildren } from "react";
import { isSet } from "../draft/objects";
import type { Location } from "../draft/problems";
import { ProblemMark } from "../workspace/Problems";
import type { Editing } from "./editing";
import classes from "./inspector.module.css";
import { markFold } from "./seeking";

interface ToggleProps {
  open: boolean;
  hides: Location[];
  onClick: () => void;
}

export function Toggle({ open, hides, onClick, children }: PropsWithChildren<ToggleProps>) {
  return (
    <UnstyledButton className={classes.toggle} aria-expanded={open} onClick={onClick} {...markFold(hides)}>
      <IconChevronRight size={14} className={classes.chevron} />
      {children}
    </UnstyledButton>
  );
}

interface Props<Part> {
  title: string;
  of: Editing<Part>;
  /** The settings inside. */
  keys: readonly (keyof Part & string)[];
  startsOpen?: boolean;
}

/** Rarer settings, out of the way. It counts those that are set, and opens when one of them gets a problem. */
export function Fold<Part>({ title, of, keys, startsOpen = false, children }: PropsWithChildren<Props<Part>>) {
  const faults = keys.filter((key) => of.hasErrorUnder(key)).length;
  const [state, setState] = useState({ open: startsOpen || faults > 0, faults });
  if (state.faults !== faults) setState({ open: state.open || faults > state.faults, faults });
  const count = keys.flatMap((key): unknown => of.value[key]).filter(isSet).length;
  return (
    <div className={classes.fold}>
      <Toggle
        open={state.open}
        hides={keys.map((key) => [...of.location, key])}
        onClick={() => setState({ open: !state.open, faults })}
      >
        {title}
        {count > 0 && <Badge size="xs">{count}</Badge>}
        <ProblemMark count={faults} />
      </Toggle>
      {state.open && (
        <Stack gap="sm" className={classes.folded}>
          {children}
        </Stack>
      )}
    </div>
  );
}
