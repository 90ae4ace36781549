import type { AriaAttributes } from "react";
import classes from "./palette.module.css";
import { capsOf } from "./shortcuts";

export function Keys({ keys, ...props }: { keys: string } & AriaAttributes) {
  return (
    <span className={classes.keys} {...props}>
      {capsOf(keys).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}
