import { useLayoutEffect, useRef, type UIEvent } from "react";

const NEAR_END_PX = 32;

/** Props for a box that scrolls with its growing content. Scrolling up stops that until `resumeOn` changes. */
export function useFollow(resumeOn?: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    following.current = true;
  }, [resumeOn]);
  useLayoutEffect(() => {
    if (following.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  });
  function onScroll({ currentTarget: box }: UIEvent) {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
  }
  return { ref, onScroll, tabIndex: 0 };
}
