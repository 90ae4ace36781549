import { useEffect } from "react";
import type { editor } from "../monaco";

/** Puts the cursor on the line, and again whenever a link leads to the address that is open already. */
export function useLineJump(view: editor.IStandaloneCodeEditor | undefined, line: number | undefined) {
  useEffect(() => {
    if (!view || !line) return;
    const address = location.href;
    const jump = () => {
      const model = view.getModel();
      if (!model || location.href !== address) return;
      const lineNumber = model.validatePosition({ lineNumber: line, column: 1 }).lineNumber;
      view.setPosition({ lineNumber, column: model.getLineFirstNonWhitespaceColumn(lineNumber) || 1 });
      view.revealLineInCenterIfOutsideViewport(lineNumber);
      view.focus();
    };
    jump();
    window.addEventListener("pushState", jump); // the router's event for each link that is followed
    return () => window.removeEventListener("pushState", jump);
  }, [view, line]);
}
