import { useMutation } from "@tanstack/react-query";
import { unwrap } from "../api/client";

type Answer = { data?: Blob; error?: unknown; response: Response };

/** Fetches a file and saves it. A link would show neither that a large one is being made, nor why it was refused. */
export const useDownload = <Choice = void>(request: (choice: Choice) => Promise<Answer>) =>
  useMutation({
    async mutationFn(choice: Choice) {
      const answer = await request(choice);
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await unwrap(answer));
      link.download = /filename="(.+)"/.exec(answer.response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
      link.click();
      URL.revokeObjectURL(link.href);
    },
  });
