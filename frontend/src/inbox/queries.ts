import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";

export const inboxQuery = queryOptions({
  queryKey: ["inbox"],
  queryFn: () => unwrap(api.GET("/api/editor/inbox")),
});
