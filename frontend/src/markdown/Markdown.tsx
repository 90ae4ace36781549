import { Suspense } from "react";
import { lazilyAtFirst } from "../ui/lazily";

const Rendered = lazilyAtFirst(() => import("./Rendered"));

/** What a bot or an agent wrote, as the widget shows it. It is a block. `partial`: more of the text is to come. */
export function Markdown({ text, partial }: { text: string; partial?: boolean }) {
  return (
    <Suspense fallback={<div style={{ whiteSpace: "pre-wrap" }}>{text}</div>}>
      <Rendered text={text} partial={partial} />
    </Suspense>
  );
}
