import { NumberInput, Select, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../api/types";
import { useBot } from "../workspace/context";
import { bindNumber, bindText, optionsOf } from "./bind";
import { ListEditor } from "./ListEditor";
import { NextSelect } from "./NextSelect";
import { Section } from "./Section";
import { useEditing, type NodeProps } from "./useEditing";
import { ValueInputs } from "./ValueInputs";

export function HttpSettings(props: NodeProps<Schemas["HttpNode"]>) {
  const { catalog } = useBot();
  const editing = useEditing(props);
  const { method = "GET", body } = props.node;
  const named = (label: string) => ({ "aria-label": label, placeholder: label, className: "mono" });
  return (
    <>
      <Section>
        <Textarea
          className="mono"
          label={t("http.url")}
          placeholder={t("http.urlExample")}
          description={t("http.urlHint")}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          {...bindText(editing, "url", "")}
        />
        <SimpleGrid cols={2} spacing="xs">
          <Select
            label={t("http.method")}
            data={optionsOf<typeof method>(t("http.methods", { returnObjects: true }))}
            value={method}
            onChange={(chosen) => editing.set({ method: chosen ?? undefined })}
          />
          <NumberInput
            label={t("http.timeout")}
            placeholder={String(catalog.defaults.timeout)}
            {...bindNumber(editing, "timeout", "decimal")}
          />
        </SimpleGrid>
        <NextSelect
          label={t("exits.on_error")}
          none={t("inspector.errorFlow")}
          from={props}
          of={editing}
          at="on_error"
        />
      </Section>
      <ListEditor of={editing} list="headers" words="headers" look="lines" newItem={() => ({ name: "" })}>
        {(header) => (
          <>
            <TextInput {...named(t("field.name"))} {...bindText(header, "name", "")} />
            <TextInput {...named(t("value.value"))} {...bindText(header, "value")} />
          </>
        )}
      </ListEditor>
      {(method !== "GET" || !!body?.length) && (
        <ListEditor of={editing} list="body" words="body" look="boxes" newItem={() => ({ name: "" })}>
          {(value) => <ValueInputs of={value} />}
        </ListEditor>
      )}
      <ListEditor of={editing} list="save" words="save" look="lines" newItem={() => ({ slot: "" })}>
        {(saving) => (
          <>
            <TextInput {...named(t("http.slot"))} {...bindText(saving, "slot", "")} />
            <TextInput {...named(t("http.path"))} {...bindText(saving, "path")} />
          </>
        )}
      </ListEditor>
    </>
  );
}
