import { Badge, Button, Center } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { language } from "../i18n/language";

export type Summary = Schemas["ConversationSummary"];

const COLOURS = { failed: "red", unclaimed: "gray", completed_form: "teal", open_form: "gray", handed_over: "iris" };

/** The values for a text with a plural, in which `number` is the count with its digits grouped. */
export const counted = (count: number) => ({ count, number: count.toLocaleString(language) });

export function Flags({ flags }: Pick<Summary, "flags">) {
  return flags.map((flag) => (
    <Badge key={flag} color={COLOURS[flag]} flex="none" px={6}>
      {t(`conversations.flags.${flag}`)}
    </Badge>
  ));
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

export function More({ of: { hasNextPage, isFetchingNextPage, fetchNextPage } }: { of: Paged }) {
  return (
    hasNextPage && (
      <Center p="sm">
        <Button variant="default" loading={isFetchingNextPage} onClick={() => void fetchNextPage()}>
          {t("conversations.more")}
        </Button>
      </Center>
    )
  );
}
