import { Button, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef, useState } from "react";
import { lazily } from "../ui/lazily";
import { useChat } from "../workspace/context";
import classes from "./Details.module.css";

const SlotEditor = lazily(() => import("./SlotEditor"));

/** One slot's row, or without a name the button that adds one. Either opens the editor beneath it. */
function SlotRow({ name, value }: { name?: string; value?: unknown }) {
  const [editing, setEditing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const toggle = { ref: opener, "aria-expanded": editing, onClick: () => setEditing(!editing) };

  function close() {
    setEditing(false);
    opener.current?.focus();
  }

  return (
    <>
      {name === undefined ? (
        <Button
          {...toggle}
          variant="subtle"
          color="gray"
          c="dimmed"
          size="compact-xs"
          fw={500}
          mx={10}
          my={2}
          leftSection={<IconPlus size={13} />}
        >
          {t("chat.slot.add")}
        </Button>
      ) : (
        <button {...toggle} type="button" className={classes.slot} title={t("chat.slot.edit", { name })}>
          <span>{name}</span> <code data-empty={value === null || undefined}>{JSON.stringify(value)}</code>
        </button>
      )}
      {editing && <SlotEditor name={name} value={value} onClose={close} />}{" "}
    </>
  );
}

export function Slots() {
  const slots = Object.entries(useChat((state) => state.slots));
  return (
    <div className={classes.rows}>
      {!slots.length && (
        <Text size="xs" c="dimmed" px="md" py={4}>
          {t("chat.noSlots")}
        </Text>
      )}
      {slots.map(([name, value]) => (
        <SlotRow key={name} name={name} value={value} />
      ))}
      <SlotRow />
    </div>
  );
}
