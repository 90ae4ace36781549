import { Autocomplete, Button, Group, Stack, TextInput } from "@mantine/core";
import { t } from "i18next";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import type { Files } from "../draft/files";
import { nodesOf } from "../draft/graph";
import { useBot } from "../workspace/context";
import { MASK, slotText } from "./conversation";
import { isComposing } from "../ui/isComposing";

function slotNames({ settings, flows }: Files): string[] {
  const fields = Object.values(flows).flatMap((flow) =>
    nodesOf(flow).flatMap((node) => (node.type === "form" && node.fields) || []),
  );
  return [...new Set([...(settings.slots ?? []), ...fields].map(({ name }) => name))].sort();
}

interface Props {
  /** Without one, the author names the slot. */
  name?: string;
  value: unknown;
  onClose: () => void;
}

export default function SlotEditor({ name: given, value, onClose }: Props) {
  const { chat, draft } = useBot();
  const written = value === undefined || value === null ? "" : slotText(value);
  const isMasked = written.includes(MASK);
  const [names] = useState(() => slotNames(draft.getState().files));
  const [name, setName] = useState(given ?? "");
  const [text, setText] = useState(isMasked ? "" : written);
  const [error, setError] = useState<string>();
  const [busy, setBusy] = useState(false);
  const editor = useRef<HTMLDivElement>(null);
  const isComplete = !!name.trim() && !!text.trim();

  useEffect(() => {
    editor.current?.scrollIntoView({ block: "nearest" });
  }, [error]);

  async function submit(text: string | null) {
    setBusy(true);
    const refusal = await chat.setSlot(name.trim(), text);
    setBusy(false);
    if (refusal) setError(refusal.detail);
    else onClose();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && !isComposing(event) && isComplete && !busy) void submit(text);
  }

  return (
    <Stack
      ref={editor}
      gap={6}
      px="md"
      pt={4}
      pb="xs"
      onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && onClose()}
    >
      {given === undefined && (
        <Autocomplete
          autoFocus
          className="mono"
          aria-label={t("chat.slot.name")}
          placeholder={t("chat.slot.name")}
          data={names}
          value={name}
          onChange={setName}
        />
      )}
      <TextInput
        autoFocus={given !== undefined}
        className="mono"
        aria-label={t("chat.slot.value")}
        placeholder={t(isMasked ? "chat.slot.masked" : "chat.slot.valueHint")}
        value={text}
        error={error}
        onFocus={(event) => event.target.select()}
        onChange={(event) => {
          setText(event.target.value);
          setError(undefined);
        }}
        onKeyDown={onKeyDown}
      />
      <Group gap={4}>
        <Button size="compact-xs" disabled={!isComplete} loading={busy} onClick={() => void submit(text)}>
          {t("chat.slot.set")}
        </Button>
        <Button size="compact-xs" variant="default" onClick={onClose}>
          {t("common.cancel")}
        </Button>
        {value !== undefined && value !== null && (
          <Button
            size="compact-xs"
            variant="subtle"
            color="gray"
            ml="auto"
            disabled={busy}
            onClick={() => void submit(null)}
          >
            {t("chat.slot.clear")}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
