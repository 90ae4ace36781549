import { Button, UnstyledButton } from "@mantine/core";
import { t } from "i18next";
import type { Editing } from "../../inspector/editing";
import { Notice } from "../../ui/Notice";
import { Prose } from "../../ui/Prose";
import { StateIcon } from "../StateIcon";
import { expectReply, hasUncheckedReply, isGiven, kindOf, type StepResult } from "../steps";
import type { Step } from "../useTestEditing";
import classes from "./conversation.module.css";
import { Differences } from "./Differences";
import { ExpectedFacts, GivenFacts, pairs, Pause } from "./Facts";

interface BubbleProps {
  from: "user" | "bot";
  label: string;
  text: string;
  onChange: (text: string) => void;
}

/** The box takes its size from a hidden copy of the text. */
function Bubble({ from, label, text, onChange }: BubbleProps) {
  return (
    <div className={classes.bubble} data-from={from} data-text={text}>
      <textarea
        rows={1}
        cols={1}
        spellCheck={false}
        aria-label={label}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

function Happening({ of }: { of: Editing<Step> }) {
  const { user, set_slots, start_at, handover } = of.value;
  if (isGiven(user)) {
    return (
      <Bubble from="user" label={t("tests.step.message")} text={user} onChange={(text) => of.set({ user: text })} />
    );
  }
  return (
    <div className={classes.happening}>
      {handover ? t(`handover.rehearse.steps.${handover}`) : t(`tests.step.kinds.${kindOf(of.value)}`)}
      {[...pairs(set_slots), ...(start_at ? [start_at] : [])].map((item) => (
        <code key={item}>{item}</code>
      ))}
    </div>
  );
}

function Replies({ of }: { of: Editing<Step> }) {
  const { bot, buttons } = of.value;
  return (
    <>
      {bot?.length === 0 && <i className={classes.absent}>{t("tests.step.silence")}</i>}
      {bot?.map((text, index) => (
        <Bubble
          key={index}
          from="bot"
          label={t("tests.step.reply", { number: index + 1 })}
          text={text}
          onChange={(typed) => of.edit((step) => step.bot?.splice(index, 1, typed), `bot/${index}`)}
        />
      ))}
      {buttons?.length === 0 && <i className={classes.absent}>{t("tests.step.noButtons")}</i>}
    </>
  );
}

interface Props {
  of: Editing<Step>;
  number: number;
  result: StepResult | undefined;
  stale: boolean;
  selected: boolean;
  onSelect: () => void;
  /** Moves the focus to the inspector, which the Tab key reaches only past the later steps. */
  onDetails: () => void;
  /** Makes the change, and runs the test again. */
  onAccept: (change: (step: Step) => void) => void;
}

export function StepView({ of, number, result, stale, selected, onSelect, onDetails, onAccept }: Props) {
  const step = of.value;
  return (
    <li
      className={classes.step}
      aria-label={t("tests.step.title", { number })}
      aria-current={selected || undefined}
      onClick={onSelect}
      onFocus={onSelect}
    >
      <UnstyledButton
        className={classes.number}
        aria-label={t("tests.step.details", { number })}
        onClick={(event) => event.detail === 0 && onDetails()}
      >
        {number}
        {result && <StateIcon passed={!result.differences.length} stale={stale} />}
      </UnstyledButton>
      <div className={classes.turn}>
        {isGiven(step.after) && <Pause after={step.after} />}
        <Happening of={of} />
        <GivenFacts step={step} />
        <Replies of={of} />
        {hasUncheckedReply(step, result) && (
          <div
            className={classes.unchecked}
            role="group"
            aria-label={t("tests.step.unchecked")}
            title={t("tests.step.unchecked")}
          >
            <div>
              {result.bot.map((text, index) => (
                <p key={index}>{text}</p>
              ))}
            </div>
            <Button
              variant="subtle"
              size="compact-xs"
              fw={500}
              flex="none"
              onClick={() => onAccept((edited) => expectReply(edited, result))}
            >
              {t("tests.step.expectThis")}
            </Button>
          </div>
        )}
        {!!step.buttons?.length && (
          <div className={classes.buttons}>
            {step.buttons.map(({ title }, index) => (
              <span key={index}>{title}</span>
            ))}
          </div>
        )}
        <ExpectedFacts step={step} />
        {of.problems.map((problem, index) => (
          <Notice key={index} tone="error">
            <Prose>{problem.message}</Prose>
          </Notice>
        ))}
        {result && <Differences result={result} stale={stale} onAccept={onAccept} />}
      </div>
    </li>
  );
}
