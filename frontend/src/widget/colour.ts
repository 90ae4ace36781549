/** White or black, whichever stands out more by WCAG. On any colour, one of them has a contrast above 4.5. */
export function inkOn(colour: string) {
  const light = (at: number) => {
    const part = parseInt(colour.slice(at, at + 2), 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  };
  const luminance = 0.2126 * light(1) + 0.7152 * light(3) + 0.0722 * light(5);
  return 1.05 / (luminance + 0.05) >= (luminance + 0.05) / 0.05 ? "#ffffff" : "#000000";
}

export function paint(element: HTMLElement, colour: string) {
  element.style.setProperty("--accent", colour);
  element.style.setProperty("--on-accent", inkOn(colour));
}
