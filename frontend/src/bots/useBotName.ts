import { useQuery } from "@tanstack/react-query";
import { botsQuery } from "../api/queries";

/** A bot that is not known, such as a deleted one, goes by its id. */
export function useBotName() {
  const bots = useQuery(botsQuery).data;
  return (id: string) => bots?.find((bot) => bot.id === id)?.name || id;
}
