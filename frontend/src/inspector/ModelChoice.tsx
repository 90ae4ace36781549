import { Anchor, Autocomplete, NumberInput, Select, SimpleGrid } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { modelNamesQuery, modelQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { ToModelPage } from "../model/ConnectLink";
import { useMay } from "../team/roles";
import { Notice } from "../ui/Notice";
import { bindName, bindNumber, bindText } from "./bind";
import type { Editing } from "./editing";
import { Fold } from "./Fold";

interface Props {
  of: Editing<Schemas["LlmSettings"]>;
}

const KEYS = ["connection", "model", "temperature", "max_tokens", "history"] as const;

const TITLE_CHARACTERS = 22;

/** Without its owner, as in `meta-llama/Llama-3.3-70B-Instruct`, and short enough for the pane. */
function shortened(model: string) {
  const name = model.slice(model.lastIndexOf("/") + 1);
  return name.length > TITLE_CHARACTERS ? `${name.slice(0, TITLE_CHARACTERS - 1)}…` : name;
}

/** Which model a node asks, and how. Folded, it names that model. */
export function ModelChoice({ of }: Props) {
  const status = useQuery(modelQuery).data;
  const { connection: name, model } = of.value;
  const connection = name ? status?.connections.find((other) => other.name === name) : status?.connected;
  const title = connection ? t("model.named", { model: shortened(model || connection.model) }) : t("model.model");
  return (
    <>
      <Fold title={title} of={of} keys={KEYS}>
        <Inputs of={of} status={status} connection={connection} />
      </Fold>
      {status && name && !connection && (
        <Notice tone="error">
          {t("model.node.missing", { name })}{" "}
          <ToModelPage>
            <Anchor inherit fw={500} display="inline-block">
              {t("model.add")}
            </Anchor>
          </ToModelPage>
        </Notice>
      )}
    </>
  );
}

interface InputsProps extends Props {
  status?: Schemas["ModelStatus"];
  connection?: Schemas["ShownConnection"] | null;
}

function Inputs({ of, status, connection }: InputsProps) {
  const enabled = useMay("author") && !!connection;
  const listed = useQuery({ ...modelNamesQuery(connection?.name ?? ""), enabled }).data;
  const names = status?.connections.map(({ name }) => name) ?? [];
  const none = status?.connected ? t("model.node.default", { name: status.connected.name }) : t("model.default");
  return (
    <>
      <Select label={t("model.node.connection")} {...bindName(of, "connection", names, { none })} />
      <Autocomplete
        label={t("model.model")}
        placeholder={connection?.model}
        data={listed}
        limit={100}
        {...bindText(of, "model")}
        onChange={(model) => of.set({ model: model.trim() || undefined })}
      />
      <SimpleGrid cols={2} spacing="xs">
        <NumberInput
          label={t("model.node.temperature")}
          placeholder={t("model.default")}
          allowedDecimalSeparators={[".", ","]}
          {...bindNumber(of, "temperature", "decimal")}
        />
        <NumberInput
          label={t("model.node.length")}
          placeholder={t("model.node.noLimit")}
          {...bindNumber(of, "max_tokens", "whole")}
        />
      </SimpleGrid>
      <NumberInput
        label={t("model.node.history")}
        description={t("model.node.historyHint")}
        placeholder={status?.default_history.toString()}
        {...bindNumber(of, "history", "whole")}
      />
    </>
  );
}
