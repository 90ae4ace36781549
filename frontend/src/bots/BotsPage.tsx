import { Button, EmptyState, Group, SimpleGrid } from "@mantine/core";
import { IconMessages, IconPlus, IconUpload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { botsQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { useMay } from "../team/roles";
import { lazily } from "../ui/lazily";
import { Page, Shell } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { BotCard } from "./BotCard";
import { DeleteBotDialog, NewBotDialog } from "./BotDialogs";
import { HomeBar } from "./HomeBar";

const ImportBotDialog = lazily(() => import("./ImportBotDialog"));
const RasaDialog = lazily(() => import("./RasaDialog"));

export function BotsPage() {
  const { data: bots, error, refetch } = useQuery(botsQuery);
  const [creating, setCreating] = useState(false);
  const [importing, setImporting] = useState<"archive" | "rasa">();
  const [deleting, setDeleting] = useState<Schemas["BotSummary"]>();
  const mayCreate = useMay("publisher");
  const create = mayCreate && (
    <Group gap="xs" wrap="nowrap">
      <Button variant="default" onClick={() => setImporting("rasa")}>
        {t("bots.fromRasa")}
      </Button>
      <Button variant="default" leftSection={<IconUpload size={16} />} onClick={() => setImporting("archive")}>
        {t("archives.import")}
      </Button>
      <Button leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
        {t("bots.new")}
      </Button>
    </Group>
  );
  return (
    <Shell bar={<HomeBar />}>
      <Page title={t("bots.title")} lead={t("bots.lead")} action={create} width={960}>
        {!bots && <Pending error={error} onRetry={refetch} />}
        {bots?.length === 0 && (
          <EmptyState
            mt="xl"
            icon={<IconMessages />}
            title={t("bots.none")}
            description={t(mayCreate ? "bots.noneHint" : "access.noBots")}
          />
        )}
        <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
          {bots?.map((bot) => (
            <BotCard key={bot.id} bot={bot} onDelete={() => setDeleting(bot)} />
          ))}
        </SimpleGrid>
      </Page>
      {creating && <NewBotDialog onClose={() => setCreating(false)} />}
      {importing === "archive" && <ImportBotDialog onClose={() => setImporting(undefined)} />}
      {importing === "rasa" && <RasaDialog onClose={() => setImporting(undefined)} />}
      {deleting && <DeleteBotDialog bot={deleting} onClose={() => setDeleting(undefined)} />}
    </Shell>
  );
}
