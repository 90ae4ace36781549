import { useFocusReturn } from "@mantine/hooks";
import { lazy, Suspense } from "react";

export interface ScriptTask {
  to: "add" | "rename" | "delete" | "replace";
  /** The script; for `add`, the folder. */
  path: string;
}

export interface TaskProps {
  path: string;
  onClose: () => void;
}

const DIALOGS = {
  add: lazy(() => import("./NewScriptDialog")),
  rename: lazy(() => import("./RenameScriptDialog")),
  delete: lazy(() => import("./DeleteScriptDialog")),
  replace: lazy(() => import("./GalleryDialog")),
};

export function ScriptDialog({ task, onClose }: { task: ScriptTask | undefined; onClose: () => void }) {
  useFocusReturn({ opened: !!task });
  if (!task) return null;
  const Dialog = DIALOGS[task.to];
  return (
    <Suspense>
      <Dialog path={task.path} onClose={onClose} />
    </Suspense>
  );
}
