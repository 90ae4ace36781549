import { Badge, Button, Combobox, SegmentedControl, useCombobox } from "@mantine/core";
import { IconArrowBackUp, IconCheck, IconChevronDown, IconPlus, IconX } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { queryClient } from "../api/client";
import { useMay } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { ErrorNotice } from "../ui/Notice";
import { useBot } from "../workspace/context";
import { whole } from "./format";
import classes from "./insights.module.css";
import { Card, Listing, Nothing, Quote, Ranked, Waiting } from "./parts";
import { keyOf, setDismissed, unclaimedQuery, type Scope, type Shelf } from "./queries";
import { addExample, useAdvice, type Advice, type Target } from "./teaching";

const SHELVES: Shelf[] = ["commonest", "latest", "dismissed"];

function Teach({ text, advice, targets }: { text: string; advice: Advice; targets: Target[] }) {
  const { draft } = useBot();
  const [search, setSearch] = useState("");
  const combobox = useCombobox({
    onDropdownOpen: () => combobox.focusSearchInput(),
    onDropdownClose: () => setSearch(""),
  });
  const { canBeExample, exampleOf, likeliest } = advice;
  function add(target: Target | undefined) {
    combobox.closeDropdown();
    if (target) draft.edit((files) => addExample(files, target, text));
  }

  if (exampleOf)
    return (
      <Badge color="teal" leftSection={<IconCheck size={12} />}>
        {t("insights.unclaimed.exampleOf", { name: exampleOf.name })}
      </Badge>
    );
  if (!canBeExample || !targets.length) return null;
  const look = { variant: "default", size: "compact-xs", fw: 400 };
  return (
    <Button.Group maw="100%">
      {likeliest && (
        <Button
          {...look}
          leftSection={<IconPlus size={12} />}
          aria-label={t("insights.unclaimed.add", { name: likeliest.name })}
          title={t("insights.unclaimed.add", { name: likeliest.name })}
          onClick={() => add(likeliest)}
        >
          {likeliest.name}
        </Button>
      )}
      <Combobox store={combobox} width={220} position="bottom-end" onOptionSubmit={(at) => add(targets[Number(at)])}>
        <Combobox.Target withAriaAttributes={false}>
          <Button
            {...look}
            flex="none"
            aria-label={t("insights.unclaimed.choose")}
            onClick={() => combobox.toggleDropdown()}
          >
            {!likeliest && <span style={{ marginRight: 4 }}>{t("insights.unclaimed.choose")}</span>}
            <IconChevronDown size={12} />
          </Button>
        </Combobox.Target>
        <Combobox.Dropdown>
          <Combobox.Search
            size="xs"
            aria-label={t("insights.unclaimed.target")}
            placeholder={t("insights.unclaimed.target")}
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
          <Combobox.Options mah={240} style={{ overflowY: "auto" }} aria-label={t("insights.unclaimed.target")}>
            {targets.map(
              ({ name }, at) =>
                name.toLowerCase().includes(search.toLowerCase()) && (
                  <Combobox.Option key={at} value={String(at)}>
                    {name}
                  </Combobox.Option>
                ),
            )}
          </Combobox.Options>
        </Combobox.Dropdown>
      </Combobox>
    </Button.Group>
  );
}

export function Unclaimed({ scope }: { scope: Scope }) {
  const { id } = useBot();
  const mayEdit = useMay("author");
  const [shelf, setShelf] = useState<Shelf>("commonest");
  const { data, error } = useQuery(unclaimedQuery(id, scope, shelf));
  const messages = data?.messages ?? [];
  const areDismissed = data?.shelf === "dismissed";
  const texts = messages.map(({ text }) => text);
  const { targets, advice, error: adviceError } = useAdvice(texts, mayEdit);
  const move = useMutation({
    mutationFn: (message: number) => setDismissed(id, message, !areDismissed),
    onSettled: () => queryClient.invalidateQueries({ queryKey: keyOf(id, "unclaimed") }),
  });

  function actions(message: number, text: string) {
    const known = advice?.get(text);
    return (
      <>
        <div className={classes.teach}>{known && <Teach text={text} advice={known} targets={targets} />}</div>
        <IconButton
          size="sm"
          icon={areDismissed ? IconArrowBackUp : IconX}
          label={t(areDismissed ? "insights.unclaimed.restore" : "insights.unclaimed.dismiss")}
          onClick={() => move.mutate(message)}
        />
      </>
    );
  }

  const shelves = SHELVES.map((value) => ({ value, label: t(`insights.unclaimed.${value}`) }));
  const title = t("insights.measures.unclaimed");
  return (
    <Card
      title={title}
      aside={<SegmentedControl aria-label={title} data={shelves} value={shelf} onChange={setShelf} />}
    >
      <ErrorNotice error={move.error ?? adviceError} />
      {!data && <Waiting error={error} />}
      {data && !messages.length && (
        <Nothing>{t(areDismissed ? "insights.unclaimed.noneDismissed" : "insights.unclaimed.none")}</Nothing>
      )}
      {messages.length > 0 && (
        <>
          {mayEdit && <div className={classes.hint}>{t("insights.unclaimed.hint")}</div>}
          {data?.among_latest && (
            <div className={classes.hint}>{t("insights.unclaimed.window", { most: whole(data.among_latest) })}</div>
          )}
          <Listing>
            {messages.map((seen) => (
              <li key={seen.id}>
                <Ranked count={seen.count} among={messages} actions={mayEdit && actions(seen.id, seen.text)}>
                  <Quote seen={seen} />
                </Ranked>
              </li>
            ))}
          </Listing>
        </>
      )}
    </Card>
  );
}
