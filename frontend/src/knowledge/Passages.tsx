import { Anchor, Badge, Text } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas } from "../api/types";
import classes from "./knowledge.module.css";
import { SourceLink } from "./Sources";

const HUES = { good: "teal", possible: "iris", poor: "gray" };
const percent = (share: number) => Math.round(share * 100);

export function FoundList({ found }: { found: Schemas["Found"][] }) {
  if (!found.length) {
    return (
      <Text size="sm" c="dimmed">
        {t("knowledge.search.nothing")}
      </Text>
    );
  }
  return (
    <ol className={classes.passages}>
      {found.map((passage, index) => (
        <li key={index} data-fit={passage.fit}>
          <header>
            <SourceLink source={passage} />
            <Badge color={HUES[passage.fit]} flex="none" title={t(`knowledge.fitHints.${passage.fit}`)}>
              {t(`knowledge.fits.${passage.fit}`)}
            </Badge>
          </header>
          <p>{passage.text}</p>
          <small>
            {t("knowledge.search.words", { percent: percent(passage.words) })}
            {passage.meaning !== null && ` · ${t("knowledge.search.meaning", { percent: percent(passage.meaning) })}`}
          </small>
        </li>
      ))}
    </ol>
  );
}

/** What a node had to answer from; the other passages on request. */
export function UsedList({ found }: { found: Schemas["Found"][] }) {
  const [showsAll, setShowsAll] = useState(false);
  const used = found.filter(({ fit }) => fit !== "poor");
  if (showsAll || used.length === found.length) return <FoundList found={found} />;
  return (
    <>
      {used.length > 0 && <FoundList found={used} />}
      <Anchor component="button" size="xs" mt={4} onClick={() => setShowsAll(true)}>
        {t("knowledge.search.unused", { count: found.length - used.length })}
      </Anchor>
    </>
  );
}

export function ReadList({ passages }: { passages: Schemas["ReadPassage"][] }) {
  return (
    <ol className={classes.passages}>
      {passages.map(({ page, heading, text }, index) => (
        <li key={index}>
          <small>{[page && t("knowledge.page", { page }), heading].filter(Boolean).join(" · ")}</small>
          <p>{text}</p>
        </li>
      ))}
    </ol>
  );
}
