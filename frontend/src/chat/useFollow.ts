import { useLayoutEffect, useRef, type UIEvent } from "react";

const NEAR_END_PX = 32;

/**
 * Props for a box that scrolls with its growing content, and the ref for that content.
 * Scrolling up stops that until `resumeOn` gets a new value.
 */
export function useFollow(resumeOn?: string) {
  const ref = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const top = useRef(0);
  useLayoutEffect(() => {
    if (resumeOn) following.current = true;
  }, [resumeOn]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      if (following.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
    });
    for (const element of [ref.current, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  function onScroll({ currentTarget: box }: UIEvent) {
    // The content may have grown again before the event of the box's own scrolling arrives.
    if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) following.current = true;
    else if (box.scrollTop < top.current) following.current = false;
    top.current = box.scrollTop;
  }
  return { ref, content, onScroll, tabIndex: 0 };
}
