import axe from "axe-core";
import { expect } from "vitest";
import type { Workbench } from "./workbench";

/** The rule editor's page in a window. */
export class RulePage {
  readonly frame: ReturnType<Workbench["webview"]>;

  constructor(private readonly window: Workbench) {
    this.frame = window.webview();
  }

  static async open(window: Workbench, command = "Copydesk: Edit Rules") {
    await window.command(command);
    const page = new RulePage(window);
    await page.frame.getByRole("tablist").waitFor();
    return page;
  }

  button(name: string) {
    return this.frame.getByRole("button", { name, exact: true });
  }

  click(name: string) {
    return this.button(name).click();
  }

  tab(name: string) {
    return this.frame.getByRole("tab", { name }).click();
  }

  field(label: string) {
    return this.frame.getByLabel(label, { exact: true });
  }

  shows(text: string | RegExp) {
    return this.frame.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** All that the list says of one entry. */
  row(name: string) {
    const heading = this.frame.getByRole("heading", { name, exact: true });
    return this.frame.locator(".rows > li").filter({ has: heading }).innerText();
  }

  async names() {
    return (await this.frame.locator(".entry h3").allTextContents()).join();
  }

  focused() {
    return this.frame.locator("body").evaluate(() => {
      const { ariaLabel, labels, textContent } = document.activeElement as HTMLInputElement;
      return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
    });
  }

  /** Takes a screenshot, and asserts that the state is accessible and needs no sideways scrolling. */
  async audit(name: string) {
    await this.window.screenshot(name);
    const frame = await (await this.frame.locator("body").elementHandle()).ownerFrame();
    await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate<axe.AxeResults>("axe.run({ iframes: false })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      ),
      name,
    ).toEqual([]);
    expect(
      await frame.evaluate("document.documentElement.scrollWidth - innerWidth"),
      name,
    ).toBeLessThanOrEqual(0);
  }
}
