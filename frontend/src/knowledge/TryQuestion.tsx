import { Button, CloseButton, Group, Select, Stack, Text, TextInput, Title } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconPlus, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { create } from "zustand";
import { api, forBot, unwrap } from "../api/client";
import { ErrorNotice } from "../ui/Notice";
import { Pane, PaneBody, PaneHeader } from "../ui/Pane";
import { useBot } from "../workspace/context";
import { FoundList } from "./Passages";
import { foldersOf, type KnowledgeFile } from "./queries";

const PAUSE_MS = 200;

interface Typed {
  text: string;
  earlier?: string;
  folder: string;
}

const NOTHING: Typed = { text: "", folder: "" };
// By bot. It stays while the author looks into a file.
const useTyped = create(() => new Map<string, Typed>());

export function TryQuestion({ files }: { files: KnowledgeFile[] }) {
  const { id } = useBot();
  const typed = useTyped((all) => all.get(id) ?? NOTHING);
  const type = (change: Partial<Typed>) =>
    useTyped.setState((all) => new Map(all).set(id, { ...typed, ...change }), true);
  const [settled] = useDebouncedValue(typed, PAUSE_MS);
  const folders = foldersOf(files);
  const folder = folders.includes(typed.folder) ? typed.folder : null;
  const body = { text: settled.text, earlier: settled.earlier ? [settled.earlier] : [], folder };
  const asks = !!body.text.trim();
  const { data, error } = useQuery({
    queryKey: ["knowledge search", id, body, files.map(({ name, version, state }) => [name, version, state])],
    queryFn: ({ signal }) =>
      unwrap(api.POST("/api/editor/bots/{bot}/knowledge/search", { ...forBot(id), body, signal })),
    enabled: asks,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Pane label={t("knowledge.search.title")}>
      <PaneHeader>
        <Title order={2} size="h3">
          {t("knowledge.search.title")}
        </Title>
      </PaneHeader>
      <PaneBody>
        <Stack p="md" gap="sm">
          {typed.earlier !== undefined && (
            <TextInput
              label={t("knowledge.search.earlier")}
              value={typed.earlier}
              rightSection={
                <CloseButton
                  size="xs"
                  aria-label={t("common.remove", { name: t("knowledge.search.earlier") })}
                  onClick={() => type({ earlier: undefined })}
                />
              }
              onChange={({ target }) => type({ earlier: target.value })}
            />
          )}
          <TextInput
            aria-label={t("knowledge.search.question")}
            placeholder={t("knowledge.search.placeholder")}
            leftSection={<IconSearch size={15} />}
            value={typed.text}
            onChange={({ target }) => type({ text: target.value })}
          />
          <Group gap="xs">
            {folders.length > 0 && (
              <Select
                aria-label={t("knowledge.node.folder")}
                w={150}
                data={[{ value: "", label: t("knowledge.allFiles") }, ...folders]}
                value={folder ?? ""}
                onChange={(chosen) => type({ folder: chosen ?? "" })}
              />
            )}
            {typed.earlier === undefined && (
              <Button
                variant="subtle"
                px="xs"
                leftSection={<IconPlus size={14} />}
                onClick={() => type({ earlier: typed.text, text: "" })}
              >
                {t("knowledge.search.followUp")}
              </Button>
            )}
          </Group>
          <ErrorNotice error={error} />
          {asks && data ? (
            <FoundList found={data.found} />
          ) : (
            <Text size="sm" c="dimmed">
              {t("knowledge.search.hint")}
            </Text>
          )}
        </Stack>
      </PaneBody>
    </Pane>
  );
}
