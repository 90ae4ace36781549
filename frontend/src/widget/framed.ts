/** The page inside a launcher's frame. */
import { Chat } from "./chat";
import { showPage, type Framing } from "./page";
import type { Server } from "./server";
import type { Look, ToLauncher, ToPage } from "./types";
import { filled, WORDS } from "./words";

const RENEWAL_MS = 15_000;

/** As `frame-ancestors` has it, which should have kept any other site from framing the page. */
function allows(site: string, origin: string) {
  const pattern = site.replace(/\./g, "\\.").replace("*", "[^/]+").replace("http:", "https?:");
  return new RegExp(`^${pattern}$`).test(origin);
}

export function serveLauncher(look: Look, server: Server, maxCharacters: number) {
  let site = "";
  let chat: Chat | undefined;
  const renewals: (() => void)[] = [];
  const tell = (message: ToLauncher) => parent.postMessage(message, site);
  const framing: Framing = {
    maxCharacters,
    close: () => tell({ type: "close" }),
    onUnread: (count) => tell({ type: "unread", count }),
  };
  const renew = () =>
    new Promise<void>((resolve) => {
      renewals.push(resolve);
      setTimeout(resolve, RENEWAL_MS);
      tell({ type: "renew" });
    });

  addEventListener("message", ({ source, origin, data }: MessageEvent<ToPage | null>) => {
    if (source !== parent || !look.sites.some((one) => allows(one, origin))) return;
    if (data?.type === "hello" && !chat) {
      site = origin;
      chat = new Chat(look, server, { keep: (kept) => tell({ type: "keep", kept }), renew }, data.kept, data.jwt);
      showPage(chat, framing);
      const { title, colour, language } = look;
      const { label, news } = WORDS[language];
      tell({ type: "ready", title, colour, language, label: filled(label, title), news });
    } else if (data?.type === "user") {
      chat?.identify(data.jwt);
      for (const resolve of renewals.splice(0)) resolve();
    } else if (data?.type === "shown") {
      chat?.show(data.isShown);
      // A frame that was hidden until now cannot take the focus before it has been laid out.
      if (data.isShown) requestAnimationFrame(() => framing.focus?.());
    }
  });
}
