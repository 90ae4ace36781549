import { useLayoutEffect, useRef } from "react";
import { showMarkdown } from "./dom";

export default function Rendered({ text, partial }: { text: string; partial?: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (element.current) showMarkdown(element.current, text, partial);
  }, [text, partial]);
  return <div ref={element} />;
}
