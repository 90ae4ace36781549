import { Accordion, Anchor, Group, Stack, Text, VisuallyHidden } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { t } from "i18next";
import { Fragment, useState } from "react";
import { Link } from "wouter";
import type { Schemas } from "../api/types";
import { paths } from "../app/paths";
import { own } from "../draft/objects";
import { IconButton } from "../ui/IconButton";
import WordDiff from "../ui/WordDiff";
import { useBot, useDraft } from "../workspace/context";
import classes from "./replay.module.css";
import { VerdictIcon } from "./VerdictIcon";

interface Props {
  value: string;
  finding: Schemas["ReplayFinding"];
  onJump: () => void;
}

function Changes({ example }: { example: Schemas["ReplayedTurn"] }) {
  return (
    <dl className={classes.changes}>
      <dt>{t("replay.user")}</dt>
      <dd>{example.message ?? <i>{t(example.turn === 1 ? "replay.opens" : "replay.handoverEnds")}</i>}</dd>
      {example.changes.map(({ aspect, name, before, after }) => (
        <Fragment key={`${aspect} ${name}`}>
          <dt>
            {t(`replay.aspects.${aspect}`)} {name && <code>{name}</code>}
          </dt>
          <dd>
            <WordDiff before={before} after={after} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** One line for all turns that have fared alike, with some of them to leaf through. */
export function Finding({ value, finding, onJump }: Props) {
  const { id } = useBot();
  const { verdict, place, aspects, explanation, examples } = finding;
  const hasFlow = useDraft((state) => !!place && !!own(state.files.flows, place.flow));
  const [shown, setShown] = useState(0);
  const example = examples[shown];
  const leaf = (step: number) => setShown((shown + step + examples.length) % examples.length);
  return (
    <Accordion.Item value={value}>
      <Accordion.Control>
        <VerdictIcon verdict={verdict} />
        <VisuallyHidden>{t(`replay.verdicts.${verdict}`)}</VisuallyHidden>
        <b>{place ? `${place.flow} › ${place.node}` : t("replay.routing")}</b>
        <span>
          {verdict === "different" ? aspects.map((aspect) => t(`replay.aspects.${aspect}`)).join(", ") : explanation}
        </span>
        <small>{t("replay.conversations", { count: finding.conversations })}</small>
      </Accordion.Control>
      <Accordion.Panel>
        {example && (
          <Stack gap="xs">
            <Changes example={example} />
            {example.withheld && <Text c="dimmed">{t("replay.withheld")}</Text>}
            {verdict === "different" && explanation && (
              <Text c="dimmed">{t("replay.stopped", { reason: explanation })}</Text>
            )}
            <Group gap="md">
              {place && hasFlow && (
                <Anchor component={Link} size="xs" href={paths.flow(id, place.flow, place.node)} onClick={onJump}>
                  {t("replay.node")}
                </Anchor>
              )}
              <Anchor
                component={Link}
                size="xs"
                href={`${paths.conversations(id, example.conversation)}#turn-${example.turn}`}
                onClick={onJump}
              >
                {t("replay.transcript", { turn: example.turn })}
              </Anchor>
              {examples.length > 1 && (
                <Group gap={4} ml="auto">
                  <IconButton size="sm" icon={IconChevronLeft} label={t("replay.previous")} onClick={() => leaf(-1)} />
                  <Text size="xs" c="dimmed">
                    {shown + 1} / {examples.length}
                  </Text>
                  <IconButton size="sm" icon={IconChevronRight} label={t("replay.next")} onClick={() => leaf(1)} />
                </Group>
              )}
            </Group>
          </Stack>
        )}
      </Accordion.Panel>
    </Accordion.Item>
  );
}
