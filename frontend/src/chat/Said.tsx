import { Anchor } from "@mantine/core";
import { t } from "i18next";
import { useState } from "react";
import { Markdown } from "../markdown/Markdown";
import { isHttps } from "../widget/media";
import classes from "./chat.module.css";
import { plainText, type Content } from "./conversation";

/** What a bot or an agent has sent. An image that cannot be loaded becomes a link. */
export function Said({ content, partial }: { content: Content; partial: boolean }) {
  const { text, image, attachment, data } = content;
  const [failed, setFailed] = useState<string>();
  if (isHttps(image) && image !== failed) {
    return (
      <img
        className={classes.image}
        referrerPolicy="no-referrer"
        loading="lazy"
        src={image}
        alt={t("responses.image")}
        title={image}
        onError={() => setFailed(image)}
      />
    );
  }
  const sent = image ?? attachment;
  if (isHttps(sent)) {
    return (
      <Anchor href={sent} target="_blank" rel="noopener noreferrer" inherit c="inherit" underline="always">
        {sent}
      </Anchor>
    );
  }
  if (sent === undefined && data === undefined) return <Markdown text={text} partial={partial} />;
  return <code>{plainText(content, 2)}</code>;
}
