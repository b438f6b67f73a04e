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

  async add(task: string) {
    await this.click("Add");
    await this.click(task);
  }

  /** Saves the open form, and waits for the list. */
  async save() {
    await this.click("Save");
    await this.button("Add").waitFor();
  }

  async close() {
    await this.window.command("View: Close All Editors");
    await this.window.page.locator("iframe.webview").first().waitFor({ state: "detached" });
  }

  /** Waits until the page in front is that of another rule file. */
  showsFile(path: RegExp) {
    return this.frame.locator(".path", { hasText: path }).waitFor();
  }

  /** What the preview says would happen to the sample as it is now. */
  outcome() {
    return this.frame.locator('[aria-busy="false"] .outcome').textContent();
  }

  /** All that a list says of one entry or pack. */
  row(id: string) {
    return this.frame.locator(`.rows > li[data-id=${JSON.stringify(id)}]`).innerText();
  }

  names() {
    return this.frame.locator(".entry").evaluateAll((rows) => rows.map((row) => row.dataset.id).join());
  }

  /** Whether all of an element is on screen. */
  isInSight(selector: string) {
    return this.frame.locator(selector).evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight + 1;
    });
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
