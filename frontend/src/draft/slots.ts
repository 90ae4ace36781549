/** Form fields, and the bot's slots. */
import type { Catalog, FieldType, FormField, Slot } from "../api/types";
import { assign, freeName, own } from "./objects";

export const newNamed = (stem: string, others: { name: string }[]) => ({
  name: freeName(stem, (name) => others.some((other) => other.name === name)),
});

export const typeAllows = ({ limited_types }: Catalog, slot: Slot, key: keyof FormField) =>
  own(limited_types, key)?.includes(slot.type ?? "text") ?? true;

/** Drops the settings that the new type cannot have. */
export function changeType(slot: Slot, type: FieldType, { limited_types }: Catalog) {
  slot.type = type;
  for (const [key, types] of Object.entries(limited_types)) {
    if (!types.includes(type)) assign(slot, { [key]: undefined });
  }
}
