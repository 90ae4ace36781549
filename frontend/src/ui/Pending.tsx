import { Button, Center, EmptyState, Group, Loader } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { t } from "i18next";
import { Link } from "wouter";
import { paths } from "../app/paths";

/** Fills the place of something that is loading, or that could not be loaded. */
export function Pending({ error, onRetry }: { error?: Error | null; onRetry?: () => unknown }) {
  return (
    <Center h="100%" p="lg">
      {error ? (
        <EmptyState role="alert" icon={<IconAlertTriangle />} title={t("common.failed")} description={error.message}>
          <Group gap="xs">
            <Button variant="default" component={Link} href={paths.home}>
              {t("bots.all")}
            </Button>
            {onRetry && <Button onClick={() => void onRetry()}>{t("common.retry")}</Button>}
          </Group>
        </EmptyState>
      ) : (
        <Loader size="sm" color="gray" role="progressbar" aria-label={t("common.loading")} />
      )}
    </Center>
  );
}
