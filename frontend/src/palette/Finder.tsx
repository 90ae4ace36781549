import "@mantine/spotlight/styles.css";

import { Highlight } from "@mantine/core";
import { createSpotlight, Spotlight } from "@mantine/spotlight";
import { IconSearch } from "@tabler/icons-react";
import { t } from "i18next";
import { useId, useMemo, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { useBot } from "../workspace/context";
import { entriesOf } from "./entries";
import { Keys } from "./Keys";
import classes from "./palette.module.css";
import { searchIn, wordsOf } from "./search";
import type { Choice, Question } from "./store";

const [store] = createSpotlight();
const PAGE = { ArrowDown: 1, ArrowUp: -1 };

/** Spotlight marks its active entry in the DOM alone, so this keeps that entry itself, for screen readers to hear. */
export function Finder({ question, onClose }: { question: Question | undefined; onClose: () => void }) {
  const bot = useBot();
  const id = useId();
  const [opener] = useState(document.activeElement);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const search = useMemo(() => searchIn(question?.choices ?? entriesOf(bot)), [question, bot]);
  const found = useMemo(() => search(query), [search, query]);
  const groups = [...new Set(found.map(({ group }) => group))];
  const prompt = question?.prompt ?? t("palette.prompt");

  function leave(choice?: Choice) {
    flushSync(onClose);
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    choice?.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = (active + PAGE[event.key] + found.length) % found.length || 0;
      setActive(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Escape") leave();
    else if (event.key === "Enter" && found[active]) leave(found[active]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const entry = (choice: Choice, index: number) => (
    <Spotlight.Action
      key={index}
      renderRoot={(props) => <div {...props} id={`${id}-${index}`} />}
      role="option"
      aria-selected={index === active}
      className={classes.entry}
      onMouseMove={() => setActive(index)}
      onClick={() => leave(choice)}
    >
      <span className={classes.glyph}>{choice.icon}</span>
      <Highlight span inherit highlight={wordsOf(query)}>
        {choice.label}
      </Highlight>
      <Highlight component="small" inherit highlight={wordsOf(query)}>
        {choice.detail ?? ""}
      </Highlight>
      {choice.keys && <Keys keys={choice.keys} aria-hidden />}
    </Spotlight.Action>
  );

  return (
    <Spotlight.Root
      store={store}
      forceOpened
      shortcut={null}
      returnFocus={false}
      query={query}
      onQueryChange={(typed) => {
        setQuery(typed);
        setActive(0);
      }}
      overlayProps={{ backgroundOpacity: 0.4, onClick: () => leave() }}
      transitionProps={{ duration: 0 }}
      styles={{ content: { border: "1px solid var(--mantine-color-default-border)" } }}
      attributes={{ content: { "aria-label": prompt } }}
      onKeyDownCapture={onKeyDown}
    >
      <Spotlight.Search
        autoFocus
        size="md"
        role="combobox"
        aria-label={prompt}
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found.length ? `${id}-${active}` : undefined}
        placeholder={prompt}
        leftSection={<IconSearch size={16} />}
      />
      {found.length ? (
        <div id={id} role="listbox" aria-label={t("palette.results")} className={classes.results}>
          {groups.map((group) => (
            <div key={group ?? ""} role="group" aria-label={group}>
              {group && (
                <div className={classes.heading} aria-hidden>
                  {group}
                </div>
              )}
              {found.map((choice, index) => choice.group === group && entry(choice, index))}
            </div>
          ))}
        </div>
      ) : (
        <Spotlight.Empty role="status">{t("palette.nothing")}</Spotlight.Empty>
      )}
    </Spotlight.Root>
  );
}
