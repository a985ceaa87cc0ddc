import type { ButtonFocus } from "../controls/button-focus.ts";
import type { Display } from "../screen/display.ts";
import type { Button } from "../screen/screen.ts";

const EVERY_MS = 250;

const tidy = (text: string): string => text.replace(/[\s·]+/g, " ").trim();
/** So that a countdown is not read out again each second. */
const withoutDigits = (text: string): string => text.replace(/\d/g, "0");

function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** The screen's words and buttons as real elements, for a screen reader. It changes only what has changed. */
export class AccessibilityTree {
  private readonly display: Display;
  private readonly root = document.body.appendChild(document.createElement("div"));
  private readonly heading = this.root.appendChild(document.createElement("h1"));
  private readonly contents = this.root.appendChild(document.createElement("div"));
  private readonly liveRegion = this.root.appendChild(document.createElement("div"));
  private parts: (string | Button)[] = [];
  private announced: string[] = [];
  private dueAt = 0;

  constructor(display: Display, focus: ButtonFocus) {
    this.display = display;
    this.root.className = "accessibility-tree";
    this.root.role = "main";
    this.heading.tabIndex = -1;
    this.liveRegion.role = "status";
    this.contents.addEventListener("focusin", (event) => focus.hold(this.buttonOf(event)));
    this.contents.addEventListener("focusout", () => focus.hold(undefined));
    this.contents.addEventListener("click", (event) => {
      this.buttonOf(event)?.press();
      display.paint();
      this.dueAt = 0;
    });
  }

  private buttonOf({ target }: Event): Button | undefined {
    const part = this.parts[Array.from<unknown>(this.contents.children).indexOf(target)];
    return typeof part === "object" ? part : undefined;
  }

  /** Call it for every frame, with a heading for a frame that has none. */
  update(usualHeading: string, now: number): void {
    if (now < this.dueAt) return;
    this.dueAt = now + EVERY_MS;
    const { screen } = this.display;
    const heading = screen.heading || usualHeading;
    const hadFocus = this.root.contains(document.activeElement);
    const lines = [heading, ...screen.contents.filter((part) => typeof part === "string")].map(tidy);
    if (heading !== this.heading.textContent) {
      this.announced = [];
      this.contents.replaceChildren();
    }
    setText(this.heading, heading);
    // A slider has keys that do the same.
    this.show(screen.contents.filter((part) => typeof part === "string" || !part.isSlider));
    if (hadFocus && !this.root.contains(document.activeElement)) this.heading.focus({ preventScroll: true });

    const fresh = lines.filter((line) => !this.announced.includes(withoutDigits(line)));
    if (fresh.length > 0) this.liveRegion.textContent = fresh.join("\n");
    this.announced = lines.map(withoutDigits);
  }

  /** Buttons and paragraphs each keep their elements, so that a new line of text does not take the focus away. */
  private show(parts: (string | Button)[]): void {
    const { contents } = this;
    const unused = {
      button: Array.from(contents.querySelectorAll("button")),
      p: Array.from(contents.querySelectorAll("p")),
    };
    const elements = parts.map((part) => {
      const [tag, text] = typeof part === "string" ? (["p", part] as const) : (["button", part.label] as const);
      const element = unused[tag].shift() ?? document.createElement(tag);
      setText(element, tidy(text));
      return element;
    });
    for (const element of [...unused.button, ...unused.p]) element.remove();
    for (const [index, element] of elements.entries()) {
      const there = contents.children[index] ?? null;
      if (there !== element) contents.insertBefore(element, there);
    }
    this.parts = parts;
  }
}
