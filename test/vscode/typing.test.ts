import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { Scratch } from "../support/scratch";
import { typingHandler } from "../support/typing-handler";
import { settled, sleep, throughout, until } from "../support/wait";
import { Workbench } from "../support/workbench";

const TYPED = "how do I refcator this functon";
const MEANT = "how do I refactor this function";

test("a prompt gets a meter and a rewrite, which Tab applies as one undo step", async () => {
  const box = new Scratch();
  box.write("notes.txt", "");
  const window = await Workbench.open(box);
  await window.newPrompt();
  await window.type(TYPED);
  const annotation = await until(() => window.annotations(), new RegExp(`^~\\d+ tokens · Tab: ${MEANT}$`));
  expect(await window.statusBar()).toContain(annotation.split(" · ")[0]);
  expect(await window.editorText()).toBe(TYPED);
  await window.screenshot("typing");

  await window.press("Tab");
  await until(() => window.editorText(), MEANT);
  await until(() => window.annotations(), /^~\d+ tokens$/);
  await window.press("ControlOrMeta+z");
  await until(() => window.editorText(), TYPED);

  // A key between the offer and Tab makes the offer stale.
  await until(() => window.annotations(), /Tab: /);
  await window.press("End");
  await window.page.keyboard.type("s\t");
  expect((await settled(() => window.editorText())).trimEnd()).toBe(`${TYPED}s`);

  // Esc dismisses, and then Tab is an ordinary Tab.
  await until(() => window.annotations(), /Tab: /);
  await window.press("Escape");
  await until(() => window.annotations(), "");
  await window.press("Tab");
  await until(() => window.editorText(), new RegExp(`^${TYPED}s\\s{2,}$`));

  // Other files are left alone.
  await window.openFile("notes.txt");
  await window.type(TYPED);
  await throughout(1500, async () => expect(await window.annotations()).toBe(""));
  expect(await window.statusBar()).not.toContain("tokens");
  expect(readdirSync(box.config), "nothing is written before Connect").toEqual([]);
});

test("history is ghost text and a picker, completions are rows, and a draft survives a reload", async () => {
  const box = new Scratch({ assist: { tickets: { "#412": "Login times out" } } });
  box.setHistory("please refactor the auth module", {
    display: "Summarise [Pasted text #1 +1 lines]",
    pastedContents: { 1: { content: "the pasted log" } },
  });
  box.write("parser.ts", "export function parseRuleFile() {}");
  const window = await Workbench.open(box);
  await window.openFile("parser.ts");
  await window.newPrompt();
  await window.type("please ref");
  await until(() => window.ghostText(), "actor the auth module");
  await window.screenshot("typing-ghost");
  await window.press("Escape");
  await until(() => window.ghostText(), "");
  await window.type("a");
  await until(() => window.ghostText(), "ctor the auth module");
  await window.press("Tab");
  await window.type(" in parseRu");
  await until(() => window.ghostText(), "leFile");
  await window.press("Tab");
  await window.type(" for #");
  await window.page.locator(".suggest-widget").getByText("Login times out").waitFor();
  await window.press("Enter");
  const draft = "please refactor the auth module in parseRuleFile for #412";
  await until(() => window.editorText(), draft);

  await window.command("Copydesk: Recall Prompt");
  await window.page.getByPlaceholder("Search your earlier prompts").fill("sumarise log");
  await until(
    () => window.page.locator(".quick-input-list .label-name").allTextContents(),
    /^Summarise the pasted log$/,
  );
  await window.press("Enter");
  await until(() => window.editorText(), `${draft}\n\nSummarise the pasted log`);

  await sleep(2000); // VS Code backs an unsaved file up a second after its last change.
  await window.page.reload();
  await until(() => window.editorText(), `${draft}\n\nSummarise the pasted log`, 60_000);
  await until(() => window.statusBar(), /~\d+ tokens/);
});

test("the meter shows where the tokens are, the session's context, the budget, and a secret", async () => {
  const box = new Scratch({ assist: { budget: 150 } });
  await box.copydesk(["connect"]);
  const claude = await ClaudeCode.in(box, []);
  box.write("spec.md", "The parser reads one rule at a time. ".repeat(10));
  box.write("task.prompt.md", "");
  const window = await Workbench.open(box);
  await claude.terminal();
  await window.openFile("task.prompt.md");
  await window.paste("Check @spec.md against this log:");
  await window.press("Enter");
  await window.paste("GET /rules 200\nPOST /rules 500\nLogin failed with password=sample-pw-42");
  await window.press("Enter");
  await window.type("how do I refcator this functon");
  await until(
    () => window.annotations(),
    /^~1\d\d tokens\n~\d\d tokens\n~\d+ tokens · Did you mean: refactor, function\? \(Tab\)$/,
  );
  expect(await window.statusBar()).toMatch(
    /~\d+ tokens \(<1% of the context left\) · Over your budget of 150/,
  );
  await window.screenshot("typing-meter");

  await window.press("Shift+Home");
  await until(() => window.statusBar(), /Over your budget of 150 · ~\d\d? tokens selected/);
  await window.page.locator(".squiggly-warning").waitFor();
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await window.press(key);
  await settled(() => window.statusBar(), 1000);
  await window.command("Auto Fix...");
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
