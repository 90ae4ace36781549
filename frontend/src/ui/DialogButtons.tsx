import { Button, Group } from "@mantine/core";
import { t } from "i18next";
import type { PropsWithChildren } from "react";

export function DialogButtons({ onCancel, children }: PropsWithChildren<{ onCancel: () => void }>) {
  return (
    <Group justify="flex-end" gap="xs" mt="xs">
      <Button variant="default" onClick={onCancel}>
        {t("common.cancel")}
      </Button>
      {children}
    </Group>
  );
}
