import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Scratch } from "../support/scratch";
import { sleep, until } from "../support/wait";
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
  await sleep(300);
  expect((await window.editorText()).trimEnd()).toBe(`${TYPED}s`);

  // Esc dismisses, and then Tab is an ordinary Tab.
  await until(() => window.annotations(), /Tab: /);
  await window.press("Escape");
  await until(() => window.annotations(), "");
  await window.press("Tab");
  await until(() => window.editorText(), new RegExp(`^${TYPED}s\\s{2,}$`));

  // Other files are left alone.
  await window.openFile("notes.txt");
  await window.type(TYPED);
  await sleep(1500);
  expect(await window.annotations()).toBe("");
  expect(await window.statusBar()).not.toContain("tokens");
  expect(readdirSync(box.config), "nothing is written before Connect").toEqual([]);
});
