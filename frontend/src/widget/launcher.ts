/**
 * The script on other sites. It fetches nothing and adds no inline code, so their policy need only allow it and a frame.
 * The button shows once the framed page has answered, which it can only do if it is published and may be framed here.
 */
import { paint } from "./colour";
import { button, element, icon } from "./elements";
import { CHAT, DOWN } from "./icons";
import { keep, recall } from "./keeping";
import styles from "./launcher.css?inline";
import type { ToLauncher, ToPage } from "./types";

type User = string | null | (() => string | null | Promise<string | null>);

const PATIENCE_MS = 3000;

const script = document.currentScript as HTMLScriptElement;
const bot = script.dataset.bot ?? "";
const server = new URL(script.src).origin;
const isSmall = matchMedia("(max-width: 520px), (max-height: 480px)");

const frame = element("iframe", { src: `${server}/chat/${encodeURIComponent(bot)}#launcher` });
const panel = element("dialog", {}, frame);
const launcher = button({ "aria-haspopup": "dialog" }, () => show(!panel.open));
const holder = element("div", { "data-talkloom": bot });
const shadow = holder.attachShadow({ mode: "open" });

let jwt = script.dataset.user || null;
let user: User = jwt;
let wording: Extract<ToLauncher, { type: "ready" }> | undefined;
let isGreeted = false;
let opensWhenReady = false;

function tell(message: ToPage) {
  if (isGreeted) frame.contentWindow?.postMessage(message, server);
}

function drawButton(unread = 0) {
  launcher.replaceChildren(icon(panel.open ? DOWN : CHAT), unread ? element("span", {}, String(unread)) : "");
  launcher.ariaExpanded = String(panel.open);
  launcher.ariaLabel = `${wording?.label ?? ""}${unread ? `, ${wording?.news ?? ""}: ${unread}` : ""}`;
}

function show(isShown: boolean) {
  opensWhenReady = isShown;
  if (!wording || isShown === panel.open) return;
  if (!isShown) {
    panel.close();
    return;
  }
  if (isSmall.matches) panel.showModal();
  else panel.show();
  fitKeyboard();
  frame.focus();
  announce();
}

function announce() {
  drawButton();
  tell({ type: "shown", isShown: panel.open });
}

/** A phone's keyboard covers the page without making it smaller. */
function fitKeyboard() {
  if (!panel.open || visualViewport?.scale !== 1) return;
  panel.style.setProperty("--top", `${visualViewport.offsetTop}px`);
  panel.style.setProperty("--height", `${visualViewport.height}px`);
}

async function identify(source: User | undefined) {
  user = source ?? null;
  const asked = user;
  try {
    const answer = typeof asked === "function" ? await asked() : asked;
    if (asked === user) jwt = answer || null;
  } finally {
    tell({ type: "user", jwt });
  }
}

function hear(message: ToLauncher) {
  switch (message.type) {
    case "ready":
      wording = message;
      frame.title = panel.ariaLabel = message.title;
      holder.lang = message.language;
      for (const part of [launcher, panel]) paint(part, message.colour);
      drawButton();
      shadow.prepend(launcher);
      if (panel.open) announce();
      else show(opensWhenReady);
      break;
    case "keep":
      keep(bot, message.kept);
      break;
    case "unread":
      drawButton(message.count);
      break;
    case "renew":
      void identify(user);
      break;
    case "close":
      show(false);
  }
}

function start() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(panel);
  document.body.append(holder);
}

frame.onload = () => {
  isGreeted = true;
  tell({ type: "hello", kept: recall(bot), jwt });
  setTimeout(() => {
    if (!wording) console.warn(`Talkloom: the widget "${bot}" is not published, or not allowed on ${location.origin}.`);
  }, PATIENCE_MS);
};
panel.onclose = () => {
  announce();
  if (!panel.open) launcher.focus();
};
launcher.onkeydown = ({ key }) => {
  if (key === "Escape") show(false);
};
addEventListener("message", ({ source, origin, data }: MessageEvent<ToLauncher>) => {
  if (source === frame.contentWindow && origin === server) hear(data);
});
for (const event of ["resize", "scroll"]) visualViewport?.addEventListener(event, fitKeyboard);

if (!("Talkloom" in window)) {
  Object.assign(window, { Talkloom: { open: () => show(true), close: () => show(false), identify } });
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
  dispatchEvent(new Event("talkloom:ready"));
}
