import { Checkbox, Group, NumberInput, Progress, Select, Text, Textarea, TextInput, Title } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { Sheet } from "../ui/Page";
import type { Editing, Settings, Widget } from "./queries";
import classes from "./widget.module.css";

const COLOUR = /^#[0-9a-f]{6}$/i;

function ColourInput({ settings: { colour }, set }: Editing) {
  const [typed, setTyped] = useState<string>();
  return (
    <TextInput
      label={t("widget.colour")}
      w={120}
      value={typed ?? colour}
      onChange={({ target: { value } }) => {
        const written = value.trim().replace(/^#?/, "#");
        setTyped(value);
        if (COLOUR.test(written)) set({ colour: written });
      }}
      onBlur={() => setTyped(undefined)}
      leftSectionPointerEvents="all"
      leftSection={
        <input
          type="color"
          className={classes.swatch}
          aria-label={t("widget.pickColour")}
          value={colour}
          onChange={({ target }) => set({ colour: target.value })}
        />
      }
    />
  );
}

export function Appearance({ settings, set }: Editing) {
  return (
    <Sheet>
      <Title order={2}>{t("widget.appearance")}</Title>
      <Group gap="sm" align="flex-start">
        <TextInput
          label={t("widget.heading")}
          flex="1 1 160px"
          maxLength={80}
          value={settings.title}
          onChange={({ target }) => set({ title: target.value })}
        />
        <ColourInput settings={settings} set={set} />
        <Select
          label={t("widget.language")}
          w={120}
          data={(["en", "de"] as const).map((value) => ({ value, label: t(`languages.${value}`) }))}
          value={settings.language}
          onChange={(language) => set({ language: language as Settings["language"] })}
        />
      </Group>
    </Sheet>
  );
}

export function Privacy({ settings, set }: Editing) {
  return (
    <Sheet>
      <Title order={2}>{t("widget.privacy")}</Title>
      <Textarea
        label={t("widget.notice")}
        description={t("widget.noticeHint")}
        minRows={2}
        maxLength={2000}
        value={settings.notice}
        onChange={({ target }) => set({ notice: target.value })}
      />
      <TextInput
        label={t("widget.privacyUrl")}
        placeholder="https://"
        value={settings.privacy_url}
        onChange={({ target }) => set({ privacy_url: target.value })}
      />
      <Checkbox
        label={t("widget.consent")}
        description={t("widget.consentHint")}
        checked={settings.needs_consent}
        onChange={({ target }) => set({ needs_consent: target.checked })}
      />
    </Sheet>
  );
}

export function Budget({ widget, settings, set }: Editing & { widget: Widget }) {
  const [used, most] = [widget.calls_today, widget.settings.daily_calls];
  const [isEmpty, setEmpty] = useState(false);
  const use = t("widget.used", { used, most });
  return (
    <Sheet>
      <Title order={2}>{t("widget.budget")}</Title>
      <NumberInput
        label={t("widget.calls")}
        description={t("widget.callsHint")}
        allowDecimal={false}
        max={1e9}
        value={isEmpty ? "" : settings.daily_calls}
        onChange={(calls) => {
          setEmpty(calls === "");
          if (calls !== "") set({ daily_calls: Number(calls) });
        }}
        onBlur={() => setEmpty(false)}
      />
      <div>
        <Progress
          value={used < most ? (100 * used) / most : 100}
          color={used < most ? undefined : "red"}
          aria-label={use}
        />
        <Text size="xs" mt={4}>
          {use}
        </Text>
      </div>
    </Sheet>
  );
}
