import { useFocusReturn } from "@mantine/hooks";
import { lazily } from "../ui/lazily";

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
  add: lazily(() => import("./NewScriptDialog")),
  rename: lazily(() => import("./RenameScriptDialog")),
  delete: lazily(() => import("./DeleteScriptDialog")),
  replace: lazily(() => import("./GalleryDialog")),
};

export function ScriptDialog({ task, onClose }: { task: ScriptTask | undefined; onClose: () => void }) {
  useFocusReturn({ opened: !!task });
  if (!task) return null;
  const Dialog = DIALOGS[task.to];
  return <Dialog path={task.path} onClose={onClose} />;
}
