import { lazy, Suspense } from "react";
import { Pending } from "../ui/Pending";
import type { WorkbenchProps } from "./Workbench";

const Workbench = lazy(() => import("./Workbench"));

export function LazyWorkbench(props: WorkbenchProps) {
  return (
    <Suspense fallback={<Pending />}>
      <Workbench {...props} />
    </Suspense>
  );
}
