import { useLayoutEffect, useRef, type UIEvent } from "react";

const NEAR_END_PX = 32;

/** Props for a scrolling box that follows its growing content, unless the reader has scrolled up. */
export function useFollow() {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  });
  function onScroll({ currentTarget: box }: UIEvent) {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
  }
  return { ref, onScroll, tabIndex: 0 };
}
