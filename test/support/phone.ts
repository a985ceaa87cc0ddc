import type { Browser, CDPSession } from "playwright-core";
import { Tab } from "./browser.ts";

interface Point {
  x: number;
  y: number;
}

export const PHONE_FLAG = "--force-device-scale-factor=3";

/** A touch screen with three device pixels to each CSS pixel. */
export class Phone {
  readonly tab: Tab;
  private readonly devTools: CDPSession;

  static async open(browser: Browser, address: string, width: number, height: number): Promise<Phone> {
    let devTools!: CDPSession;
    const tab = await Tab.open(browser, address, {
      size: null,
      async prepare(page) {
        devTools = await page.context().newCDPSession(page);
        await devTools.send("Emulation.setDeviceMetricsOverride", {
          width,
          height,
          deviceScaleFactor: 3,
          mobile: true,
        });
        await devTools.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
      },
    });
    return new Phone(tab, devTools);
  }

  private constructor(tab: Tab, devTools: CDPSession) {
    this.tab = tab;
    this.devTools = devTools;
  }

  async touch(type: "touchStart" | "touchMove" | "touchEnd", ...fingers: Point[]): Promise<void> {
    await this.devTools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map((at, id) => ({ ...at, id })),
    });
  }

  /** The middle of the last place where `label` shows. */
  async find(label: string): Promise<Point> {
    const rows = (await this.tab.waitFor(label)).split("\n");
    const row = rows.findLastIndex((text) => text.includes(label));
    const { x, y, width, height } = await this.tab.page
      .locator(".xterm-screen")
      .evaluate((grid) => grid.getBoundingClientRect().toJSON());
    const col = rows[row]!.lastIndexOf(label) + label.length / 2;
    return { x: x + (col * width) / rows[row]!.length, y: y + ((row + 0.5) * height) / rows.length };
  }

  async tap(...labels: string[]): Promise<void> {
    for (const label of labels) {
      await this.touch("touchStart", await this.find(label));
      await this.touch("touchEnd");
    }
  }
}
