/** A long list shows a page at a time, and can be searched. */
import { Group, Text, TextInput } from "@mantine/core";
import { IconChevronLeft, IconChevronRight, IconSearch } from "@tabler/icons-react";
import { t } from "i18next";
import { useState } from "react";
import { useSearch } from "wouter/use-browser-location";
import type { Location } from "../draft/problems";
import { folded, textsIn, wordsOf } from "../palette/search";
import { ForEveryone } from "../team/Restricted";
import { IconButton } from "../ui/IconButton";

const PAGE = 20;

function matching(items: object[], query: string): number[] | undefined {
  const words = wordsOf(folded(query));
  if (!words.length) return undefined;
  return items.flatMap((item, index) => {
    const texts = textsIn(item).map(({ text }) => folded(text));
    return words.every((word) => texts.some((text) => text.includes(word))) ? index : [];
  });
}

/** The index of the item that the URL's `?at=` leads into. */
function useSought(list: Location): number | undefined {
  const [at, prefix] = [new URLSearchParams(useSearch()).get("at"), `${list.join(".")}.`];
  return at?.startsWith(prefix) ? parseInt(at.slice(prefix.length)) || 0 : undefined;
}

export function usePaging(items: object[], list: Location, first: number) {
  const count = items.length;
  const viewOf = (query: string, page: number) => ({ query, page, count, found: matching(items, query) });
  const around = (index: number) => viewOf("", Math.floor(Math.max(index, 0) / PAGE));
  // What was found is kept, so that an item does not vanish while its text is being changed.
  const [view, setView] = useState(() => around(first));
  const sought = useSought(list);
  const [wasSought, setWasSought] = useState<number>();
  if (sought !== wasSought) {
    setWasSought(sought);
    if (sought !== undefined) setView(around(sought));
  } else if (view.count !== count) setView(viewOf(view.query, view.page));

  const indexes = view.found ?? [...items.keys()];
  const page = Math.min(view.page, Math.max(Math.ceil(indexes.length / PAGE) - 1, 0));
  const [from, to] = [page * PAGE, Math.min((page + 1) * PAGE, indexes.length)];
  return {
    shown: indexes.slice(from, to),
    reveal: (index: number) => setView(around(index)),
    pager: (count > PAGE || view.query) && {
      query: view.query,
      range: { from, to, total: indexes.length },
      onSearch: (query: string) => setView(viewOf(query, 0)),
      onTurn: (by: number) => setView({ ...view, page: page + by }),
    },
  };
}

type Props = Exclude<ReturnType<typeof usePaging>["pager"], false | ""> & { title: string };

export function Pager({ title, query, range: { from, to, total }, onSearch, onTurn }: Props) {
  const label = t("paging.search", { title });
  return (
    <ForEveryone>
      <Group gap={4} wrap="nowrap">
        <TextInput
          type="search"
          flex={1}
          maw={320}
          aria-label={label}
          placeholder={label}
          leftSection={<IconSearch size={14} />}
          value={query}
          onChange={(event) => onSearch(event.target.value)}
        />
        <Text size="xs" c="dimmed" ml="auto" px={4} role="status">
          {total ? t("paging.range", { from: from + 1, to, total }) : t("paging.nothing")}
        </Text>
        <IconButton icon={IconChevronLeft} label={t("paging.previous")} disabled={!from} onClick={() => onTurn(-1)} />
        <IconButton
          icon={IconChevronRight}
          label={t("paging.next")}
          disabled={to === total}
          onClick={() => onTurn(1)}
        />
      </Group>
    </ForEveryone>
  );
}
