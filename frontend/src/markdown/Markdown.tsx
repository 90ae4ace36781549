import { lazilyAtFirst } from "../ui/lazily";

/** What a bot or an agent wrote, as the widget shows it. It is a block. `partial`: more of the text is to come. */
export const Markdown = lazilyAtFirst(
  () => import("./Rendered"),
  ({ text }) => <div style={{ whiteSpace: "pre-wrap" }}>{text}</div>,
);
