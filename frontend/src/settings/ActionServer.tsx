import { Input, NumberInput, SimpleGrid, Switch, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import type { Schemas, Settings } from "../api/types";
import { ActionInput } from "../inspector/ActionInput";
import { bindNumber, bindText } from "../inspector/bind";
import { within, type Editing } from "../inspector/editing";
import { Fold } from "../inspector/Fold";
import { Section } from "../inspector/Section";
import { markAt } from "../inspector/seeking";
import { useNames } from "../inspector/useNames";
import { slotNames } from "../tests/inspector/choices";
import { Entries } from "../tests/inspector/Rows";

type Server = Schemas["ActionServer"];

const DEFAULT_TIMEOUT = "60";

function SlotNames({ of }: { of: Editing<Server> }) {
  const store = (ours: string, theirs: string) =>
    of.edit((server) => (server.slot_names = { ...server.slot_names, [ours]: theirs }), `slot_names/${ours}`);
  return (
    <Input.Wrapper
      size="xs"
      styles={{ description: { marginBottom: 6 } }}
      labelElement="div"
      label={t("actionServer.slotNames")}
      description={t("actionServer.slotNamesHint")}
      {...markAt([...of.location, "slot_names"])}
    >
      <Entries<Server, string>
        of={of}
        map="slot_names"
        label={t("actionServer.slotNames")}
        nameLabel={t("http.slot")}
        names={useNames(slotNames)}
        first=""
      >
        {(theirs, ours) => (
          <TextInput
            className="mono"
            aria-label={t("actionServer.theirName")}
            placeholder={t("actionServer.theirName")}
            value={theirs}
            onChange={(event) => store(ours, event.target.value)}
          />
        )}
      </Entries>
    </Input.Wrapper>
  );
}

export function ActionServer({ of }: { of: Editing<Settings> }) {
  const server = of.value.action_server;
  const editing = within(of, ["action_server"], server ?? { url: "" });
  // The model has no server that is off, so switching back on restores it from here.
  const [remembered, setRemembered] = useState(server);

  function toggle(on: boolean) {
    if (!on) setRemembered(server);
    of.set({ action_server: on ? (remembered ?? { url: "" }) : undefined });
  }

  return (
    <Section level="page" at={["action_server"]} title={t("actionServer.title")} hint={t("actionServer.hint")}>
      <Switch label={t("actionServer.active")} checked={!!server} onChange={(event) => toggle(event.target.checked)} />
      {server && (
        <SimpleGrid cols={2}>
          <TextInput
            className="mono"
            label={t("http.url")}
            description={t("actionServer.urlHint")}
            placeholder="http://localhost:5055/webhook"
            {...bindText(editing, "url", "")}
          />
          <NumberInput
            label={t("http.timeout")}
            placeholder={DEFAULT_TIMEOUT}
            {...bindNumber(editing, "timeout", "decimal")}
          />
        </SimpleGrid>
      )}
      <ActionInput
        label={t("actionServer.slotValidation")}
        description={t("actionServer.slotValidationHint")}
        of={of}
        at="slot_validation_action"
      />
      {server && (
        <Fold title={t("actionServer.otherNames")} of={editing} keys={["slot_names"]}>
          <SlotNames of={editing} />
        </Fold>
      )}
    </Section>
  );
}
