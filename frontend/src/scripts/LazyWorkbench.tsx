import { Suspense } from "react";
import { lazily } from "../ui/lazily";
import { Pending } from "../ui/Pending";
import type { WorkbenchProps } from "./Workbench";

const Workbench = lazily(() => import("./Workbench"));

export function LazyWorkbench(props: WorkbenchProps) {
  return (
    <Suspense fallback={<Pending />}>
      <Workbench {...props} />
    </Suspense>
  );
}
