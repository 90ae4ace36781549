import { showMarkdown } from "../markdown/dom";
import type { Chat } from "./chat";
import { paint } from "./colour";
import { createComposer, hasKeyboard } from "./composer";
import { button, element, icon, iconButton, setText } from "./elements";
import { CHAT, CLOSE, NEW, SHIELD } from "./icons";
import { createTranscript } from "./transcript";
import { filled, WORDS, type Words } from "./words";

const NEAR_END_PX = 60;

export interface Framing {
  maxCharacters: number;
  close?: () => void;
  onUnread?: (count: number) => void;
  /** Set by the page. */
  focus?: () => void;
}

function noticeView(text: string) {
  const notice = element("div", { class: "notice" });
  showMarkdown(notice, text);
  return notice;
}

function confirmation(words: Words, act: () => void) {
  const dialog = element(
    "dialog",
    { "aria-labelledby": "question" },
    element("p", { id: "question" }, words.reallyStartOver),
  );
  const confirm = button(
    { class: "primary" },
    () => {
      dialog.close();
      act();
    },
    words.startOver,
  );
  dialog.append(
    element(
      "div",
      {},
      button({ class: "plain" }, () => dialog.close(), words.cancel),
      confirm,
    ),
  );
  return dialog;
}

/** Fills the document, and does so anew when the chat's look changes. */
export function showPage(chat: Chat, frame: Framing) {
  const { look } = chat;
  const words = WORDS[look.language];
  const composer = createComposer(chat, words, frame.maxCharacters);
  const transcript = createTranscript(chat, words, () => focus());

  const startOver = () => {
    chat.startOver();
    focus();
  };
  const question = confirmation(words, startOver);
  const anew = iconButton(words.startOver, NEW, () => (chat.hasWritten ? question.showModal() : startOver()));
  const header = element(
    "header",
    {},
    element("span", { class: "avatar" }, icon(CHAT)),
    element("h1", {}, look.title),
    anew,
    frame.close && iconButton(words.close, CLOSE, frame.close),
  );

  const privacy = () =>
    look.privacy_url &&
    element("a", { href: look.privacy_url, target: "_blank", rel: "noopener noreferrer" }, words.privacy);
  const gate = element(
    "section",
    { class: "gate", tabindex: "-1", "aria-labelledby": "gate" },
    element("span", { class: "avatar" }, icon(SHIELD)),
    element("h2", { id: "gate" }, words.beforeWeStart),
    noticeView(look.notice),
    privacy(),
    button(
      { class: "primary" },
      () => {
        chat.agree();
        focus();
      },
      words.agree,
    ),
  );
  const empty = element("p", { class: "empty" }, element("span", { class: "avatar" }, icon(CHAT)), words.empty);
  const scroller = element(
    "div",
    { class: "scroller", tabindex: "0" },
    look.notice && noticeView(look.notice),
    empty,
    ...transcript.parts,
  );

  const [standing, trouble] = [element("span", { role: "status" }), element("span", { role: "alert" })];
  const leave = button({}, () => {
    focus();
    chat.send("/cancel", -1);
  });
  const retry = button(
    {},
    () => {
      focus();
      chat.trouble?.retry?.();
    },
    words.retry,
  );
  const handoverBar = element("div", { class: "bar handover" }, standing, leave);
  const troubleBar = element("div", { class: "bar trouble" }, trouble, retry);
  const footer = element("div", { class: "footer" }, composer.form, privacy());
  const main = element("main", {}, gate, scroller, handoverBar, troubleBar, footer);

  let [staysAtEnd, read, unread, phase] = [true, 0, 0, chat.phase];
  const toEnd = () => {
    if (staysAtEnd) scroller.scrollTop = scroller.scrollHeight;
  };
  let lastTop = 0;
  scroller.onscroll = () => {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) staysAtEnd = true;
    else if (scrollTop < lastTop) staysAtEnd = false;
    lastTop = scrollTop;
  };
  new ResizeObserver(toEnd).observe(scroller);
  scroller.addEventListener("load", toEnd, { capture: true }); // an image has no height before that
  composer.form.addEventListener("submit", () => {
    staysAtEnd = true;
    toEnd();
  });

  /** On a phone, the keyboard would cover what there is to read. */
  function focus() {
    staysAtEnd = true;
    if (chat.phase === "consent") gate.focus();
    else if (hasKeyboard()) composer.focus();
    else scroller.focus({ focusVisible: false } as FocusOptions); // or a ring surrounds a chat that has just loaded
  }

  function drawBars() {
    const { handover } = chat.view;
    handoverBar.dataset.state = handover ?? "";
    setText(standing, handover ? (handover === "waiting" ? words.waiting : words.withPerson) : "");
    setText(leave, handover === "waiting" ? words.stopWaiting : words.leave);
    leave.hidden = !handover;
    troubleBar.dataset.state = chat.trouble?.code ?? "";
    setText(trouble, chat.trouble ? filled(words.troubles[chat.trouble.code], chat.trouble.figure ?? "") : "");
    retry.hidden = !chat.trouble?.retry;
  }

  function draw() {
    const asksConsent = chat.phase === "consent";
    const movesFocus = asksConsent !== (phase === "consent") && document.hasFocus();
    phase = chat.phase;
    gate.hidden = !asksConsent;
    scroller.hidden = footer.hidden = anew.hidden = asksConsent;
    empty.hidden = chat.isBusy || !!chat.pending || chat.view.turns.some((turn) => turn.entries.length);
    main.dataset.busy = String(chat.isBusy);
    const news = transcript.draw();
    if (chat.isShown || news < read) read = news;
    if (unread !== news - read) frame.onUnread?.((unread = news - read));
    composer.draw();
    drawBars();
    toEnd();
    if (movesFocus) focus();
  }

  document.title = look.title;
  document.documentElement.lang = look.language;
  paint(document.documentElement, look.colour);
  document.body.replaceChildren(element("div", { class: "chat" }, header, main, question));
  document.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing && !question.open) frame.close?.();
  };
  document.onvisibilitychange = () => chat.catchUp();
  chat.onChange = () => (chat.look === look ? draw() : showPage(chat, frame));
  frame.focus = focus;
  draw();
}
