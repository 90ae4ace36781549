import { ActionIcon, Button, Stack, Text, TextInput } from "@mantine/core";
import { IconArrowUp } from "@tabler/icons-react";
import { t } from "i18next";
import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { TestDocument } from "../../api/types";
import { within, type Editing } from "../../inspector/editing";
import { Form } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { Prose } from "../../ui/Prose";
import type { Outcome } from "../runs";
import { expectReply, hasUncheckedReply, type StepResult } from "../steps";
import type { Step } from "../useTestEditing";
import classes from "./conversation.module.css";
import { StepView } from "./StepView";

/** A form, since browsers do not submit one for the Enter that ends an IME composition. */
function Composer({ onAdd }: { onAdd: (text: string) => void }) {
  const [typed, setTyped] = useState("");
  return (
    <Form
      className={classes.composer}
      onSubmit={() => {
        onAdd(typed);
        setTyped("");
      }}
    >
      <TextInput
        size="sm"
        radius="md"
        aria-label={t("tests.step.next")}
        placeholder={t("tests.step.nextPlaceholder")}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        rightSection={
          <ActionIcon
            type="submit"
            variant="filled"
            color="iris"
            size={24}
            aria-label={t("tests.step.add")}
            disabled={!typed.trim()}
          >
            <IconArrowUp size={16} />
          </ActionIcon>
        }
      />
    </Form>
  );
}

interface Props {
  test: Editing<TestDocument>;
  outcome: Outcome | undefined;
  results: (StepResult | undefined)[];
  selected: number | undefined;
  onSelect: (index: number | undefined) => void;
  onRun: () => void;
  onDetails: () => void;
}

export function Conversation({ test, outcome, results, selected, onSelect, onRun, onDetails }: Props) {
  const steps = test.value.steps ?? [];
  const list = useRef<HTMLOListElement>(null);
  const reveal = (index: number) => list.current?.children[index]?.scrollIntoView({ block: "nearest" });
  const firstFailure = outcome?.result.steps.findIndex((step) => step.differences.length) ?? -1;
  const lastPlayed = (outcome?.result.steps.length ?? 0) - 1;
  const focus = firstFailure < 0 && selected === lastPlayed ? lastPlayed : firstFailure;
  useEffect(() => {
    reveal(focus);
  }, [focus, outcome?.result]);

  // A run can also fail a test that has no fault, by running out of time.
  const problems = [...test.problems, ...(outcome && !outcome.stale ? outcome.result.problems : [])];
  const general = problems.filter(({ location = [] }) => location[0] !== "steps" || location.length < 2);

  function editAndRun(change: (steps: Step[]) => unknown) {
    flushSync(() => test.edit((edited) => change((edited.steps ??= []))));
    onRun();
  }

  function add(user: string) {
    editAndRun((edited) => edited.push({ user }));
    onSelect(steps.length);
    reveal(steps.length);
  }

  const expectAll = (edited: Step[]) =>
    edited.forEach((step, index) => {
      const result = results[index];
      if (hasUncheckedReply(step, result)) expectReply(step, result);
    });

  return (
    <>
      <div
        className={classes.scroller}
        onClick={(event) => event.target === event.currentTarget && onSelect(undefined)}
      >
        <ol ref={list} className={classes.steps} aria-label={t("tests.step.list")}>
          {steps.map((step, index) => (
            <StepView
              key={index}
              of={within(test, ["steps", index], step)}
              number={index + 1}
              result={results[index]}
              stale={!!outcome?.stale}
              selected={selected === index}
              onSelect={() => onSelect(index)}
              onDetails={onDetails}
              onAccept={(change) => editAndRun((edited) => change(edited[index] ?? {}))}
            />
          ))}
        </ol>
        <Stack gap="xs" className={classes.closing}>
          {steps.every((step) => !Object.keys(step).some((key) => key !== "open")) && !outcome ? (
            <Text c="dimmed" ta="center">
              {t("tests.step.none")}
            </Text>
          ) : (
            [...new Set(general.map(({ message }) => message))].map((message) => (
              <Notice
                key={message}
                tone={
                  outcome?.result.steps.length && general.every(({ location }) => !location?.length) ? "info" : "error"
                }
              >
                <Prose>{message}</Prose>
              </Notice>
            ))
          )}
          {steps.filter((step, index) => hasUncheckedReply(step, results[index])).length > 1 && (
            <Button variant="default" mx="auto" onClick={() => editAndRun(expectAll)}>
              {t("tests.step.expectAll")}
            </Button>
          )}
        </Stack>
      </div>
      <Composer onAdd={add} />
    </>
  );
}
