import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, forBot, queryClient, SESSION_KEY, unwrap } from "../api/client";

export const teamQuery = (bot: string) =>
  queryOptions({
    queryKey: ["team", bot],
    queryFn: () => unwrap(api.GET("/api/editor/bots/{bot}/team", forBot(bot))),
  });

export const peopleQuery = queryOptions({
  queryKey: ["team"],
  queryFn: () => unwrap(api.GET("/api/editor/people")),
});

/** Of one bot, or else all. */
export const keysQuery = (bot?: string) =>
  queryOptions({
    queryKey: ["team", bot, "keys"],
    queryFn: () => unwrap(bot ? api.GET("/api/editor/bots/{bot}/keys", forBot(bot)) : api.GET("/api/editor/keys")),
  });

/** The session first: whoever has given up their own role is to ask for nothing that needs it. */
async function refreshTeams() {
  await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  setTimeout(() => void queryClient.invalidateQueries({ queryKey: ["team"] }));
}

/** Its answer may be a link or a key, which is forgotten once it is off the screen. */
export const useChange = <Given = void, Answer = unknown>(change: (given: Given) => Promise<Answer>) =>
  useMutation({ mutationFn: change, gcTime: 0, onSettled: refreshTeams });
