import { Badge, Button, EmptyState, Group, Table, Text, Title } from "@mantine/core";
import { IconExternalLink, IconRocket } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { deploymentsQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { ApiAccess } from "../deploy/ApiAccess";
import { Page, Sheet } from "../ui/Page";
import { Pending } from "../ui/Pending";
import { formatTime } from "../ui/time";
import { useBot } from "../workspace/context";

const ADMIN_LISTS = [
  ["deployments", "conversations/deployment"],
  ["flows", "flows_editor/flowversion"],
  ["scripts", "scripts_store/scriptversion"],
] as const;

function Deployments({ deployments }: { deployments: Schemas["DeploymentSummary"][] }) {
  if (!deployments.length)
    return <EmptyState icon={<IconRocket />} title={t("deploy.never")} description={t("versions.noneHint")} />;
  return (
    <Table verticalSpacing="xs" borderColor="var(--line)" aria-label={t("versions.deployments")}>
      <Table.Thead>
        <Table.Tr c="dimmed" fz="xs">
          {(["number", "note", "author", "time"] as const).map((column) => (
            <Table.Th key={column} fw={500}>
              {t(`versions.columns.${column}`)}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {deployments.map(({ number, live, note, author, created_at }) => (
          <Table.Tr key={number}>
            <Table.Td w={112}>
              <Group gap="xs" fw={600}>
                #{number}
                {live && <Badge color="teal">{t("versions.live")}</Badge>}
              </Group>
            </Table.Td>
            <Table.Td style={{ overflowWrap: "anywhere" }}>{note || "–"}</Table.Td>
            <Table.Td>{author || "–"}</Table.Td>
            <Table.Td w={176} c="dimmed">
              {formatTime(created_at)}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export default function VersionsPage() {
  const { id } = useBot();
  const { data: deployments, error, refetch } = useQuery(deploymentsQuery(id));
  return (
    <Page title={t("workspace.versions")} lead={t("versions.lead")} width={800}>
      <Sheet>
        <Title order={2}>{t("versions.deployments")}</Title>
        {deployments ? <Deployments deployments={deployments} /> : <Pending error={error} onRetry={refetch} />}
      </Sheet>
      <Sheet>
        <div>
          <Title order={2}>{t("versions.history")}</Title>
          <Text c="dimmed">{t("versions.historyHint")}</Text>
        </div>
        <Group gap="xs">
          {ADMIN_LISTS.map(([name, list]) => (
            <Button
              key={name}
              component="a"
              href={`/admin/${list}/?bot__id__exact=${encodeURIComponent(id)}`}
              target="_blank"
              variant="default"
              rightSection={<IconExternalLink size={14} />}
            >
              {t(`versions.admin.${name}`)}
            </Button>
          ))}
        </Group>
      </Sheet>
      {!!deployments?.length && (
        <Sheet>
          <Title order={2}>{t("versions.chatApi")}</Title>
          <ApiAccess />
        </Sheet>
      )}
    </Page>
  );
}
