import { lazyPage } from "../ui/lazily";

export const LazyWorkbench = lazyPage(() => import("./Workbench"));
