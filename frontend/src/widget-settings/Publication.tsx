import { Anchor, Badge, Button, Group, TagsInput, Text, Title } from "@mantine/core";
import { t } from "i18next";
import { CopyBlock } from "../ui/CopyBlock";
import { Notice } from "../ui/Notice";
import { Sheet } from "../ui/Page";
import { useBot } from "../workspace/context";
import type { Editing, Widget } from "./queries";

interface Props extends Editing {
  widget: Widget;
  isBusy: boolean;
  publish: (published: boolean) => void;
}

export function Publication({ widget: { published, is_deployed, public_url }, settings, set, isBusy, publish }: Props) {
  const { id } = useBot();
  const server = new URL(public_url ?? location.href).origin;
  const link = `${server}/chat/${id}`;
  return (
    <Sheet>
      <Group justify="space-between">
        <Group gap="xs">
          <Title order={2}>{t("widget.publication")}</Title>
          <Badge color={published ? "teal" : "gray"}>{t(published ? "widget.on" : "widget.off")}</Badge>
        </Group>
        <Button
          variant={published ? "default" : "filled"}
          disabled={!published && !is_deployed}
          loading={isBusy}
          onClick={() => publish(!published)}
        >
          {t(published ? "widget.unpublish" : "widget.publish")}
        </Button>
      </Group>
      {!is_deployed && <Notice>{t("widget.deployFirst")}</Notice>}
      <TagsInput
        label={t("widget.sites")}
        description={t("widget.sitesHint")}
        placeholder={settings.sites.length ? undefined : "www.example.com"}
        splitChars={[",", " "]}
        value={settings.sites}
        onChange={(sites) => set({ sites })}
      />
      {published && (
        <>
          <div>
            <Text size="xs" fw={500} mb={4}>
              {t(settings.sites.length ? "widget.tag" : "widget.tagNeedsSite")}
            </Text>
            <CopyBlock label={t("widget.tag")}>
              {`<script src="${server}/widget.js" data-bot="${id}" async></script>`}
            </CopyBlock>
          </div>
          <div>
            <Group justify="space-between" mb={4}>
              <Text size="xs" fw={500}>
                {t("widget.link")}
              </Text>
              <Anchor href={link} target="_blank" size="xs">
                {t("widget.open")}
              </Anchor>
            </Group>
            <CopyBlock label={t("widget.link")}>{link}</CopyBlock>
          </div>
        </>
      )}
    </Sheet>
  );
}
