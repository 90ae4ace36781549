import { useBot, useChat } from "../workspace/context";
import { Cause } from "./cause/Cause";

export default function DevCause() {
  const { chat } = useBot();
  const inspected = useChat((state) => state.inspected);
  const turns = useChat((state) => state.turns);
  return <Cause turns={turns} inspected={inspected} actions={chat} />;
}
