import { useShallow } from "zustand/shallow";
import { useChat } from "../workspace/context";
import { eventsOf } from "./conversation";
import { DetailTabs } from "./DetailTabs";
import { Slots } from "./Slots";

export function Details() {
  const slots = useChat((state) => Object.keys(state.slots).length);
  const [turns, running] = useChat(useShallow((state) => [state.turns, state.running?.events] as const));
  return (
    <DetailTabs slots={slots} events={eventsOf(turns, running)}>
      <Slots />
    </DetailTabs>
  );
}
