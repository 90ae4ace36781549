import { IconAlarm, IconHistory } from "@tabler/icons-react";
import { t } from "i18next";
import { IconButton } from "../ui/IconButton";
import { useBot, useChat } from "../workspace/context";
import classes from "./chat.module.css";
import { PlaceLink } from "./links";

/** Where the conversation stands. */
export function Standing() {
  const { chat } = useBot();
  const place = useChat((state) => state.place);
  const asked = useChat((state) => (state.running ? null : state.asked));
  const canGoBack = useChat((state) => !!state.earlier);
  const reminds = useChat((state) => state.reminds && !state.handed_over && !state.queue.length);
  const mood = useChat(({ connection, running, place }) => {
    if (connection === "lost") return "reconnecting";
    if (running) return place ? "runs" : "thinks";
    return place ? "waits" : "idle";
  });
  return (
    <div className={classes.standing} data-mood={mood}>
      <span className={classes.oneLine} role="group" aria-label={t("chat.standing.label")}>
        {t(`chat.standing.${mood}`)} {place && mood !== "reconnecting" && <PlaceLink {...place} />}
        {mood === "waits" && asked && ` · ${asked}`}
      </span>
      {reminds && <IconButton icon={IconAlarm} size={22} label={t("chat.remindNow")} onClick={chat.remind} />}
      {canGoBack && <IconButton icon={IconHistory} size={22} label={t("chat.goBack")} onClick={chat.goBack} />}
    </div>
  );
}
