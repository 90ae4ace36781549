import { useSearchParams } from "wouter";
import { LazyWorkbench } from "./LazyWorkbench";

export function ScriptPage({ script }: { script: string }) {
  const [search] = useSearchParams();
  return <LazyWorkbench script={script} line={Number(search.get("line")) || undefined} />;
}
