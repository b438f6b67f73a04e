import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { latestContext } from "../../src/runtime/storage/context-use";
import { State } from "../../src/runtime/storage/state";
import { ClaudeCode } from "../support/claude-code";
import { Scratch } from "../support/scratch";
import { typingHandler } from "../support/typing-handler";
import { throughout, until } from "../support/wait";
import { Workbench } from "../support/workbench";

// Each typed text gets its suggestion only with its last key, so a pause in the middle cannot be taken for the end.
const TYPED = "why does the functon not wrok";
const MARKED = "why does the functon→function not wrok→work";
const MEANT = "why does the function not work";

/** Only what Copydesk sees being typed gets corrections, so a test first waits for its meter. */
const isReady = (window: Workbench) => until(() => window.statusBar(), /~0 tokens/);

/** The marks are on screen, and so are the keys. */
async function offers(window: Workbench, marked: string | RegExp, action = "fix") {
  await until(() => window.editorText(), marked);
  await until(() => window.statusBar(), new RegExp(`Tab: ${action} ·`));
}

async function quickFix(window: Workbench, title: string) {
  await window.press("ControlOrMeta+.");
  const focused = window.page.locator(".action-widget .monaco-list-row.focused");
  await window.page.locator(".action-widget").getByText(title).waitFor();
  await until(async () => (await focused.textContent())?.includes(title) || window.press("ArrowDown"));
  await window.press("Enter");
}

test("corrections are marked in place, and can be taken together or alone, dismissed, or made words", async () => {
  const box = new Scratch();
  box.write("notes.txt", "");
  const window = await Workbench.open(box);
  await window.newPrompt();
  await isReady(window);
  const placeholder = () =>
    window.page
      .locator(".view-line [class*=ced-]")
      .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, "::before").content).join());
  await until(placeholder, /Ctrl\+Enter sends it/);
  await window.screenshot("typing-empty");
  await window.type(TYPED);
  await offers(window, MARKED, "fix 2 words");
  await until(() => window.annotations(), /^Tab: fix 2 words · Ctrl\+\. for more · ~\d+ tokens$/);
  await window.screenshot("typing");

  // Tab is one undo step.
  await window.press("Tab");
  await until(() => window.editorText(), MEANT);
  await until(() => window.annotations(), /^~\d+ tokens$/);
  await window.press("ControlOrMeta+z");
  await until(() => window.editorText(), TYPED);

  async function retype(text: string) {
    await window.press("ControlOrMeta+a");
    await window.press("Delete");
    await isReady(window);
    await window.type(text);
  }
  await retype(TYPED);
  await offers(window, MARKED, "fix 2 words");
  await quickFix(window, 'Change "functon" to "function"');
  await offers(window, "why does the function not wrok→work");

  // Esc lasts: the next typo is offered without the dismissed one.
  await window.press("Escape");
  await until(() => window.editorText(), "why does the function not wrok");
  await window.press("End");
  await window.type(" on the servr");
  await offers(window, "why does the function not wrok on the servr→server");
  expect(readdirSync(box.config), "nothing is written before Connect").toEqual([]);
  await quickFix(window, 'Add "servr" to my words');
  await until(() => window.annotations(), /^~\d+ tokens$/);
  expect(JSON.parse(box.read(box.ruleFile))).toEqual({ version: 1, assist: { words: ["servr"] } });

  // In a narrow pane the line wraps around the marks.
  await window.resize(620);
  await retype(
    "plese explain why the second reqeust is so slow when the cache is warm, and add a timout to the databse",
  );
  await offers(
    window,
    /plese→please[^]*reqeust→request[^]*timout→timeout[^]*databse→database/,
    "fix 4 words",
  );
  const overflows = (spans: Element[]) =>
    spans.filter(
      (span) =>
        span.getBoundingClientRect().right >
        (span.closest(".monaco-editor")?.getBoundingClientRect().right ?? 0),
    );
  expect(await window.page.locator(".view-line span span:not([class*=ced-])").evaluateAll(overflows)).toEqual(
    [],
  );
  await window.screenshot("typing-narrow");

  // Other files are left alone.
  await window.resize(1280);
  await window.openFile("notes.txt");
  await window.type(TYPED);
  await throughout(1500, async () => expect(await window.annotations()).toBe(""));
  expect(await window.statusBar()).not.toContain("tokens");
});

/** VS Code backs an unsaved file up a while after its last change. */
function isBackedUp(box: Scratch, text: string) {
  const folders = ["Backups", "User/Backups"].map((name) => join(box.root, "data", name)).filter(existsSync);
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  return files.some((file) => file.isFile() && box.read(join(file.parentPath, file.name)).includes(text));
}

test("history is ghost text and a picker, completions are rows, and a draft survives a reload", async () => {
  const box = new Scratch({ assist: { tickets: { "#412": "Login times out" } } });
  box.setHistory("please refactor the auth module", "the staging password is swordfish", {
    display: "Summarise [Pasted text #1 +1 lines]",
    pastedContents: { 1: { content: "the pasted log" } },
  });
  box.write("parser.ts", "export function parseRuleFile() {}");
  box.write("docs/Release Notes.md", "");
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default Dark Modern" });
  await window.openFile("parser.ts");
  await window.newPrompt();
  await isReady(window);
  await window.type("please");
  await until(() => window.ghostText(), " refactor the auth module");
  await until(() => window.annotations(), /^From your history · ~\d tokens$/);
  await window.screenshot("typing-ghost");
  await window.press("Tab");
  await until(() => window.editorText(), "please refactor the auth module");
  await window.type(" in par");
  await until(() => window.ghostText(), "seRuleFile");
  await window.press("Escape");
  await until(() => window.ghostText(), "");
  await window.type("s");
  await until(() => window.editorText(), /pars$/);
  await until(() => window.annotations(), /^~\d+ tokens$/);
  await throughout(700, async () => expect(await window.ghostText()).toBe(""));

  const list = window.page.locator(".suggest-widget");
  await window.type("eRuleFile for #");
  await list.getByText("Login times out").waitFor();
  await window.press("Enter");
  await until(() => window.editorText(), /#412$/);
  await window.type(" @");
  await list.getByText("@parser.ts").waitFor();
  await window.type("NOTES");
  await until(() => list.locator(".monaco-list-row.focused").allTextContents(), /Release.Notes/);
  await window.screenshot("typing-mention");
  await window.press("Enter");
  const draft = 'please refactor the auth module in parseRuleFile for #412 @"docs/Release Notes.md"';
  await until(() => window.editorText(), draft);

  // A recalled prompt is a paragraph of its own, also in front of the draft.
  await window.press("ControlOrMeta+Home");
  await window.command("Copydesk: Recall Prompt");
  const rows = () => window.page.locator(".quick-input-list .label-name").allTextContents();
  await until(rows, /the staging password is \[REDACTED\]/);
  await window.page.getByPlaceholder("Search your earlier prompts").fill("sumarise log");
  await until(rows, /^Summarise the pasted log$/);
  await window.press("Enter");
  const whole = `Summarise the pasted log\n\n${draft}`;
  await until(() => window.editorText(), whole);

  await until(() => isBackedUp(box, whole));
  await window.page.reload();
  await until(() => window.editorText(), whole, 60_000);
  await until(() => window.statusBar(), /~\d+ tokens/);
});

test("the meter shows where the tokens are, the context, the budget and a secret, and Tab spares what was not typed", async () => {
  const box = new Scratch({ assist: { budget: 150 } });
  await box.copydesk(["connect"]);
  const claude = await ClaudeCode.in(box, []);
  box.write("spec.md", "The parser reads one rule at a time. ".repeat(10));
  // Copydesk cannot know how this got into the file, as with a paste before it had started.
  box.write("task.prompt.md", "An erlier line.\n");
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default Light Modern" });
  await claude.terminal();
  await until(() => latestContext(new State(box.config), box.project));
  await window.openFile("task.prompt.md");
  await until(() => window.statusBar(), /~\d+ tokens/);
  await window.press("ControlOrMeta+End");

  async function pasteLines(text: string, annotations: RegExp) {
    await window.paste(text);
    await window.press("Enter");
    await until(() => window.annotations(), annotations);
  }
  await pasteLines("Compare @spec.md with this mesage:", /^~1\d\d tokens\n~\d+ tokens/);
  await pasteLines(
    "GET /rules 200\nthe adress is missing\nLogin failed with password=sample-pw-42",
    /^~1\d\d tokens\n~\d\d tokens\n~\d+ tokens/,
  );
  await window.type(TYPED);
  await offers(window, new RegExp(`^[^→]*${MARKED}$`), "fix 2 words");
  await until(
    () => window.annotations(),
    /^~1\d\d tokens\n~\d\d tokens\nTab: fix 2 words .* Over your budget of 150$/,
  );
  await window.screenshot("typing-meter");
  await window.press("Tab");
  await until(() => window.editorText(), new RegExp(`erlier[^]*mesage[^]*adress[^]*${MEANT}$`));

  await until(() => window.annotations(), /\n~\d+ tokens · Over your budget of 150$/);
  await until(() => window.statusBar(), /\(uses <1% of the free context\) · Over your budget of 150/);
  await window.press("Shift+Home");
  await until(() => window.statusBar(), /Over your budget of 150 · ~\d\d? tokens selected/);
  await window.page.locator(".squiggly-warning").waitFor();
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await window.press(key);
  await quickFix(window, "Replace with [REDACTED]");
  await until(() => window.editorText(), /password=\[REDACTED\]\n/);
});

test("a burst of keys causes one call, a late answer changes nothing, and nothing fires during composition", async () => {
  const box = new Scratch();
  const handler = typingHandler(box, 1500);
  box.setRules({ hooks: handler.hooks });
  const window = await Workbench.open(box);
  await window.newPrompt();
  await until(() => window.annotations(), /from the handler/);
  await window.type("slow");
  await until(() => handler.inputs().length);
  await window.type("er");
  await throughout(900, async () => expect(await window.annotations()).not.toContain("STALE"));
  await until(() => window.annotations(), /from the handler/);
  expect([await window.editorText(), handler.inputs()]).toEqual(["slower", ["slow", "slower"]]);

  const browser = await window.page.context().newCDPSession(window.page);
  for (const text of ["n", "ni", "にほ"])
    await browser.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await throughout(3000, () => expect(handler.inputs()).toHaveLength(2));
  expect(await window.annotations()).toBe("");
  await browser.send("Input.insertText", { text: "日本" });
  await until(() => handler.inputs().at(-1), "slower日本");
});
