/** The input that fits the open question. Words of one's own are always possible. */
import type { Chat } from "./chat";
import { element, icon, iconButton } from "./elements";
import { EYE, KEYS, SEND } from "./icons";
import { spelt } from "./picked";
import type { Input } from "./types";
import type { Words } from "./words";

const PICKERS: Record<Input["kind"], Record<string, string>> = {
  date: { type: "date", max: "9999-12-31" },
  time: { type: "time" },
  datetime: { type: "datetime-local", max: "9999-12-31T23:59" },
  integer: { type: "number" },
  number: { type: "number", step: "any" },
  email: { type: "text", inputmode: "email", autocomplete: "email", autocapitalize: "off", spellcheck: "false" },
  phone: { type: "tel", autocomplete: "tel" },
  masked: { type: "password", autocomplete: "off", autocapitalize: "off", spellcheck: "false" },
};
const IN_COMPOSITION = 229;

export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

export function createComposer(chat: Chat, words: Words, maxCharacters: number) {
  const attributes = { rows: "1", "aria-label": words.message, placeholder: words.placeholder, enterkeyhint: "send" };
  const free = element("textarea", attributes);
  const send = element("button", { class: "icon send", "aria-label": words.send, title: words.send }, icon(SEND));
  const form = element("form", { class: "composer", novalidate: "" }, free, send);
  let control: HTMLInputElement | HTMLTextAreaElement = free;
  let toggle: HTMLElement | undefined;
  let asked: Input | null = null;
  let question = "";
  let latest = 0;

  function switchTo(next: typeof control) {
    if (next === control) return;
    const hadFocus = document.activeElement === control;
    control.after(next);
    if (hadFocus) next.focus(); // before the other goes, so that a phone's keyboard stays up
    control.remove();
    control = next;
  }

  function offer(input: Input | null) {
    toggle?.remove();
    if (!input) {
      switchTo(free);
      return;
    }
    const { kind, min, max } = input;
    const name = words.inputs[kind];
    const picker = element("input", { ...PICKERS[kind], "aria-label": name, placeholder: name, enterkeyhint: "send" });
    if (min) picker.min = min;
    if (max) picker.max = max;
    if (picker.type === "number" && Number(min) >= 0) picker.inputMode = kind === "integer" ? "numeric" : "decimal";
    const isMasked = kind === "masked";
    const own = iconButton(isMasked ? words.reveal : words.typeInstead, isMasked ? EYE : KEYS, () => {
      const isPressed = own.ariaPressed !== "true";
      own.ariaPressed = String(isPressed);
      if (isMasked) picker.type = isPressed ? "text" : "password";
      else switchTo(isPressed ? free : picker);
      control.focus();
      refresh();
    });
    const keepsDraft = !isMasked && control === free && !!free.value;
    own.ariaPressed = String(keepsDraft);
    send.before((toggle = own));
    if (isMasked) [picker.value, free.value] = [free.value, ""];
    if (!keepsDraft) switchTo(picker);
  }

  function refresh() {
    send.ariaDisabled = String(chat.isBusy || !control.value.trim());
    free.style.height = "auto";
    if (free.value) free.style.height = `${free.scrollHeight}px`;
  }

  form.oninput = refresh;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (control.validity.badInput) return void control.reportValidity();
    const text = control.value.trim();
    if (!text || chat.isBusy) return;
    if (text.length > maxCharacters) {
      chat.complain({ code: "too_long", figure: maxCharacters });
      return;
    }
    control.value = "";
    control.focus();
    chat.send(asked && control !== free ? spelt(asked, text) : text);
  };
  form.onkeydown = (event) => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari tells of a composition's last Enter only so
    const isComposing = event.isComposing || event.keyCode === IN_COMPOSITION;
    if (event.key !== "Enter" || event.target !== free || event.shiftKey || isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };

  return {
    form,
    focus: () => control.focus(),
    draw() {
      const { input, number } = chat.view;
      if (number < latest) control.value = free.value = ""; // another conversation, maybe of another person
      latest = number;
      const now = input ? `${number} ${JSON.stringify(input)}` : "";
      if (now !== question) offer((asked = input));
      question = now;
      refresh();
    },
  };
}
