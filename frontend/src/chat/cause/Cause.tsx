/** The turn that a bubble belongs to, step by step. */
import { Box, CloseButton, ThemeIcon, Title } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconArrowBackUp, IconEar, IconQuestionMark } from "@tabler/icons-react";
import { t } from "i18next";
import { useEffect, useRef, type KeyboardEvent } from "react";
import { KindIcon } from "../../canvas/KindIcon";
import { findNode } from "../../draft/graph";
import { kindOf } from "../../draft/nodes";
import { own } from "../../draft/objects";
import { IconButton } from "../../ui/IconButton";
import { Pane, PaneBody, PaneHeader } from "../../ui/Pane";
import { useDraft } from "../../workspace/context";
import chatClasses from "../chat.module.css";
import type { Turn } from "../conversation";
import type { Actions, Inspected } from "../Entries";
import { PlaceLink } from "../links";
import classes from "./cause.module.css";
import { Happening } from "./Happening";
import { Cost } from "./parts";
import { endOf, stepsOf, tokensOf, type Step } from "./steps";

function StepIcon({ place }: Pick<Step, "place">) {
  const kind = useDraft(({ files }) => {
    const flow = place && own(files.flows, place.flow);
    const node = flow && findNode(flow, place.node);
    return node && kindOf(node);
  });
  if (kind) return <KindIcon kind={kind} />;
  return (
    <ThemeIcon variant="light" color="gray" size={22}>
      {place ? <IconQuestionMark size={14} /> : <IconEar size={14} />}
    </ThemeIcon>
  );
}

function StepView({ step: { place, first, events, milliseconds }, chosen }: { step: Step; chosen: number }) {
  return (
    <li className={classes.step}>
      <h3>
        <StepIcon place={place} />
        <span>{place ? <PlaceLink {...place} /> : t("chat.cause.understanding")}</span>
        <Cost milliseconds={milliseconds} tokens={tokensOf(events)} />
      </h3>
      {events.map((event, index) => (
        <div key={index} className={classes.happening} aria-current={first + index === chosen || undefined}>
          <Happening event={event} flow={place?.flow} />
        </div>
      ))}
    </li>
  );
}

interface Props {
  turns: Turn[];
  inspected: Inspected | null;
  actions: Actions;
}

export function Cause({ turns, inspected, actions: { inspect, rewind } }: Props) {
  const turn = turns.find(({ number }) => number === inspected?.turn);
  const drawer = useRef<HTMLDivElement>(null);
  const opener = useRef<Element>(null);

  useEffect(() => {
    if (!drawer.current?.contains(document.activeElement)) opener.current = document.activeElement;
    drawer.current?.querySelector<HTMLElement>("ol")?.focus({ preventScroll: true });
    drawer.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [inspected]);

  function close() {
    inspect?.(null);
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") close();
  }

  useWindowEvent("pushState", () => inspect?.(null)); // the drawer covers what a link opens

  if (!inspected || !turn) return null;
  return (
    <div ref={drawer} className={`${classes.drawer} ${chatClasses.prose} nokey`} onKeyDown={onKeyDown}>
      <Pane label={t("chat.cause.title")}>
        <PaneHeader>
          <Title order={2} size="h3">
            {t("chat.cause.turn", { number: turn.number })}
          </Title>
          <Cost milliseconds={endOf(turn.events)} tokens={tokensOf(turn.events)} />
          <Box flex={1} />
          {rewind && (
            <IconButton
              icon={IconArrowBackUp}
              label={t("chat.cause.rewind")}
              mr={-8}
              onClick={() => void rewind(turn)}
            />
          )}
          <CloseButton aria-label={t("common.close")} onClick={close} />
        </PaneHeader>
        <PaneBody>
          <ol key={turn.number} className={classes.steps} tabIndex={0} aria-label={t("chat.cause.steps")}>
            {stepsOf(turn.events).map((step) => (
              <StepView key={step.first} step={step} chosen={inspected.event} />
            ))}
          </ol>
        </PaneBody>
      </Pane>
    </div>
  );
}
