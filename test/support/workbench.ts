import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { ROOT } from "../../scripts/paths";
import { installVsix, launch, START_MS, writeSettings } from "./editor-launch";
import type { Scratch } from "./scratch";
import { settled, until } from "./wait";

const EDITOR = ".editor-group-container.active .editor-instance .monaco-editor";
const PALETTE = ".quick-input-widget";

/** Without these settings a window starts as a returning user's, and the walkthrough stays closed. */
export const FIRST_RUN = { "workbench.welcomePage.walkthroughs.openOnInstall": true };

export const DARK = { "workbench.colorTheme": "Default Dark Modern" };

const extensionsAreLoaded = (page: Page) =>
  page.waitForFunction(() => performance.getEntriesByName("code/didLoadExtensions").length > 0, null, {
    timeout: START_MS,
  });

const tidy = (parts: string[]) => parts.join("\n").replaceAll("\u00a0", " ");

/** A VS Code window with the VSIX installed, driven as a person would drive it. */
export class Workbench {
  private constructor(
    readonly page: Page,
    private readonly box: Scratch,
    private settings: object,
  ) {}

  static async open(box: Scratch, settings = {}) {
    await installVsix(box);
    const window = await Workbench.start(box, settings);
    // What is typed or pasted before the extension is active, it never sees.
    await until(() => window.statusBar(), /Copydesk:/, START_MS);
    return window;
  }

  /** With whatever is installed. */
  static async start(box: Scratch, settings = {}, folder?: string) {
    const page = await launch(box, settings, folder);
    page.setDefaultTimeout(30_000);
    const window = new Workbench(page, box, settings);
    onTestFinished(async ({ task }) => {
      if (task.result?.state === "fail" && !page.isClosed())
        await window.screenshot(`failed-${task.name.replace(/\W+/g, "-").slice(0, 60)}`);
    });
    await extensionsAreLoaded(page);
    return window;
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
    await extensionsAreLoaded(this.page);
  }

  /** code-server notices this only for a setting of machine scope. The caller waits for the effect. */
  changeSettings(settings: object) {
    this.settings = { ...this.settings, ...settings };
    writeSettings(this.box, this.settings);
  }

  async useDarkTheme() {
    await this.command("Preferences: Toggle between Light/Dark Themes");
    await this.page.locator(".monaco-workbench.vs-dark").waitFor();
  }

  /** Retries, because a command can be registered after the palette has made its list, and a view can take the focus. */
  private async pick(query: string, label: string) {
    const row = this.page.locator(`${PALETTE} .label-name`).getByText(label, { exact: true }).first();
    await until(
      async () => {
        try {
          await this.press("F1");
          await this.page.locator(`${PALETTE} input[type=text]`).fill(query, { timeout: 5000 });
          await row.waitFor({ timeout: 3000 });
          await row.click({ timeout: 10_000 });
          return true;
        } catch {
          return this.press("Escape");
        }
      },
      undefined,
      60_000,
    );
  }

  command(title: string) {
    return this.pick(`>${title}`, title);
  }

  /** In a list that a command has opened. */
  choose(label: string) {
    return this.page.locator(`${PALETTE} .label-name`).getByText(label, { exact: true }).click();
  }

  /** In a list with ticks. */
  confirmList() {
    return this.page.locator(PALETTE).getByRole("button", { name: "OK", exact: true }).click();
  }

  /** In a context menu, which takes no click until the pointer has rested on it. */
  async menu(label: string) {
    await this.page.getByRole("menuitem", { name: label }).hover();
    await this.press("Enter");
  }

  /** Runs a code action at the cursor. It asks again, because the menu lists only what was there as it opened. */
  async quickFix(title: string) {
    const action = this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
    await until(async () => {
      await this.press("ControlOrMeta+.");
      return action.waitFor({ timeout: 3000 }).then(
        () => true,
        () => this.press("Escape"),
      );
    });
    await this.press("Enter");
  }

  async resize(width: number) {
    await this.page.setViewportSize({ width, height: 800 });
    const boxes = () =>
      this.page.locator(".part").evaluateAll((parts) => parts.map((part) => part.clientWidth).join());
    await settled(boxes);
  }

  async openFile(name: string) {
    await this.pick(resolve(this.box.project, name), name.split("/").at(-1) ?? name);
    await this.editorIsReady();
  }

  async newPrompt() {
    await this.command("Copydesk: New Prompt");
    await until(() => this.statusBar(), /Claude Prompt/);
    await this.editorIsReady();
  }

  /** A new editor sets up ghost text only once the page is idle. */
  async editorIsReady() {
    await this.page.locator(`${EDITOR}.focused`).waitFor();
    await this.page.evaluate(() => new Promise((idle) => requestIdleCallback(idle, { timeout: 5000 })));
  }

  type(text: string) {
    return this.page.keyboard.type(text, { delay: 15 });
  }

  press(key: string) {
    return this.page.keyboard.press(key);
  }

  /** The lines on screen, without ghost text. */
  async editorText() {
    const read = (lines: HTMLElement[]) =>
      lines
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) =>
          [...line.querySelectorAll("span > span:not([class*=ghost-text])")]
            .map((span) => span.textContent)
            .join(""),
        );
    return tidy(
      await this.page.locator(`${EDITOR} .lines-content > .view-lines > .view-line`).evaluateAll(read),
    );
  }

  /** A decoration's text is CSS content, and not in the DOM. */
  async annotations() {
    const read = (spans: Element[]) => spans.map((span) => getComputedStyle(span, "::after").content);
    const contents = await this.page.locator(`${EDITOR} .view-line [class*=ced-]`).evaluateAll(read);
    return tidy(contents.filter((css) => css.startsWith('"')).map((css) => JSON.parse(css)));
  }

  async ghostText() {
    return tidy(
      await this.page.locator(`${EDITOR} .view-line [class*=ghost-text]`).allTextContents(),
    ).replaceAll("\n", "");
  }

  async terminalText() {
    return tidy(await this.page.locator(".xterm-rows:visible > div").allTextContents());
  }

  async paste(text: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press("ControlOrMeta+v");
    await until(async () => (await this.editorText()).endsWith(text));
  }

  async statusBar() {
    return tidy(await this.page.locator(".statusbar-item:visible").allTextContents());
  }

  async notifications() {
    return tidy(await this.page.locator(".notification-list-item-message").allTextContents());
  }

  async clickStatus(text: string) {
    await this.page.locator(".statusbar-item", { hasText: text }).click();
    // The item's hover would cover the buttons of a notification.
    await this.page.mouse.move(0, 0);
  }

  /** Clicks a notification's button. */
  answer(button: string) {
    return this.page
      .locator(".notification-list-item")
      .getByRole("button", { name: button, exact: true })
      .click();
  }

  async clearNotifications() {
    await this.command("Notifications: Clear All Notifications");
    await until(() => this.notifications(), "");
  }

  webview() {
    return this.page
      .locator("iframe.webview.ready:visible")
      .last()
      .contentFrame()
      .frameLocator("#active-frame");
  }

  /** Copydesk's output channel. */
  log(profile = "data") {
    const logs = join(this.box.root, profile, "logs");
    const names = readdirSync(logs, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith("Copydesk.log"),
    );
    return names.map((name) => this.box.read(join(logs, name))).join("");
  }

  close() {
    return this.page.close({ runBeforeUnload: true });
  }

  screenshot(name: string) {
    return this.page.screenshot({ path: join(ROOT, "test-results", `${name}.png`), animations: "disabled" });
  }
}
