/** Sends a file in pieces. It goes on while the author is on other pages of the editor. */
import { create } from "zustand";
import { api, unwrap } from "../../api/client";
import { showStatus } from "./status";

const PIECE_BYTES = 4 * 2 ** 20;

/** The transfer that this tab is sending, or failed to send. The server can only guess that from a silence. */
export const useUpload = create<{ id?: string; state?: "moving" | "interrupted" }>(() => ({}));

export async function upload(file: File): Promise<undefined> {
  const body = { name: file.name, size: file.size, modified: file.lastModified };
  let status = await unwrap(api.POST("/api/editor/local-model/upload", { body }));
  const id = status.transfer?.id;
  useUpload.setState({ id, state: "moving" });
  const wanted = () => useUpload.getState().id === id;
  try {
    while (id && status.transfer?.id === id && wanted()) {
      await showStatus(status);
      status = await sendPiece(file, id, status.transfer.received);
    }
    if (wanted()) await showStatus(status);
  } catch (error) {
    if (!wanted()) return;
    useUpload.setState({ state: "interrupted" });
    throw error;
  }
}

export function forgetUpload() {
  useUpload.setState({ id: undefined });
}

function sendPiece(file: File, transfer: string, offset: number) {
  return unwrap(
    api.PUT("/api/editor/local-model/upload/{transfer}", {
      params: { path: { transfer }, query: { offset } },
      headers: { "Content-Type": "application/octet-stream" },
      body: "",
      bodySerializer: () => file.slice(offset, offset + PIECE_BYTES),
    }),
  );
}
