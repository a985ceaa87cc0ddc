import { type Direction, NONE } from "../../shared/grid/heading.ts";
import { stickDirection } from "../controls/gamepad.ts";

/** How far the knob goes from the centre, in CSS pixels. */
const TRAVEL = 36;
/** A thumb this far from the centre is well outside the ring. */
const FAR = 80;

/** A ring with a knob. A thumb that lands outside the ring brings the ring to itself. */
export class ThumbStick {
  readonly ring = document.body.appendChild(document.createElement("div"));
  direction: Direction = NONE;
  isFar = false;
  finger: number | undefined;
  private readonly knob = this.ring.appendChild(document.createElement("span"));
  private centre = { x: 0, y: 0 };

  constructor(side: "move" | "fire") {
    this.ring.className = `stick ${side}`;
    this.ring.hidden = true;
    this.ring.ariaHidden = "true";
  }

  /** With no name, it is hidden. */
  show(name = ""): void {
    if (this.knob.textContent === name) return;
    this.knob.textContent = name;
    this.ring.hidden = !name;
  }

  grab(event: PointerEvent): void {
    const { left, top, width } = this.ring.getBoundingClientRect();
    const home = { x: left + width / 2, y: top + width / 2 };
    const isInRing = Math.hypot(event.clientX - home.x, event.clientY - home.y) < width / 2;
    this.centre = isInRing ? home : { x: event.clientX, y: event.clientY };
    this.ring.style.translate = `${this.centre.x - home.x}px ${this.centre.y - home.y}px`;
    this.finger = event.pointerId;
    this.drag(event);
  }

  drag({ clientX, clientY }: PointerEvent): void {
    const [x, y] = [clientX - this.centre.x, clientY - this.centre.y];
    const reach = Math.max(TRAVEL, Math.hypot(x, y));
    this.direction = stickDirection(x / reach, y / reach);
    this.isFar = reach >= FAR;
    this.knob.style.translate = `${(x / reach) * TRAVEL}px ${(y / reach) * TRAVEL}px`;
  }

  letGo(): void {
    this.finger = undefined;
    this.direction = NONE;
    this.isFar = false;
    this.ring.style.translate = "";
    this.knob.style.translate = "";
  }
}
