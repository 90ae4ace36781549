import { UnstyledButton, VisuallyHidden } from "@mantine/core";
import { useTimeout, useWindowEvent } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { t } from "i18next";
import { useEffect, useState } from "react";
import { useSeeking } from "../inspector/seeking";
import { lazilyAtFirst } from "../ui/lazily";
import { useBot } from "../workspace/context";
import { onPageKey } from "./commands";
import { Keys } from "./Keys";
import classes from "./palette.module.css";
import { openDialog, useOverlays } from "./store";

const load = () => import("./Overlays");
const Overlays = lazilyAtFirst(load);

/** Soon enough that the palette misses no letter typed after its key, and late enough not to slow the first paint. */
const LOAD_AFTER_MS = 1500;

export function CommandPalette() {
  const bot = useBot();
  const wanted = useOverlays(({ dialog, report }) => !!(dialog ?? report));
  const [due, setDue] = useState(false);
  // Nobody has asked for it yet, so a server that is away must not take the editor off the screen.
  const preload = () =>
    void load().then(
      () => setDue(true),
      () => undefined,
    );
  useTimeout(preload, LOAD_AFTER_MS, { autoInvoke: true });
  useWindowEvent("keydown", (event) => onPageKey(event, bot), { capture: true });
  useEffect(() => () => useOverlays.setState({}, true), []);
  useSeeking();
  return (
    <>
      <UnstyledButton className={classes.search} onClick={() => openDialog("palette")}>
        <IconSearch size={14} />
        <VisuallyHidden>{t("commands.search")}</VisuallyHidden>
        <Keys keys="mod+k" />
      </UnstyledButton>
      {(due || wanted) && <Overlays />}{" "}
    </>
  );
}
