import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";
import { droppedFiles, type Picked } from "./uploads";

const folderAt = ({ target }: DragEvent) =>
  (target instanceof Element && target.closest<HTMLElement>("[data-folder]")?.dataset.folder) || "";

/**
 * Takes files anywhere in the window, since the browser opens one that misses.
 * Returns the folder that they are held over: "" is the top one.
 */
export function useFileDrop(onDrop: (picked: Picked[], folder: string) => void) {
  const [target, setTarget] = useState<string>();
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setTarget(folderAt(event));
  });
  useWindowEvent("dragleave", ({ relatedTarget }) => relatedTarget ?? setTarget(undefined));
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setTarget(undefined);
    const folder = folderAt(event);
    void droppedFiles(event.dataTransfer).then((picked) => onDrop(picked, folder));
  });
  return target;
}
