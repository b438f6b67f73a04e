import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { typingHandler } from "../support/typing-handler";
import { settled, throughout, until } from "../support/wait";

/** The prompt can be drawn before the mod has loaded, and keys typed then raise no event. */
async function readyTerminal(claude: ClaudeCode) {
  const terminal = await claude.terminal();
  await until(() => existsSync(join(claude.box.config, "copydesk", "state", "routes")));
  return terminal;
}

test("the meter is on the hint line, a typo is underlined, and Tab accepts", async () => {
  const claude = await ClaudeCode.connected({ assist: { tokens: true, spelling: true } }, ["Done."]);
  const terminal = await readyTerminal(claude);
  await terminal.type("how do I refcator this functon");
  await terminal.shows(
    /~\d+ tokens \(<1% of the context left\) · Did you mean: refactor, function\? · Tab to accept/,
  );
  await until(async () => (await terminal.screen("-e")).includes("\u001b[4mrefcator"));
  await terminal.press("Tab");
  await terminal.shows(/^❯.how do I refactor this function[^]*context left\) *$/m);
  await terminal.press("Enter");
  expect(await terminal.shows(/Done\./)).not.toContain("context left");
  expect(claude.model.steps()[0]?.latest).toContain("how do I refactor this function");
});

test("with no suggestion Tab is the client's own, and a collapsed paste survives an accept", async () => {
  const claude = await ClaudeCode.connected({ assist: { tokens: true, spelling: true } }, ["Done."]);
  const terminal = await readyTerminal(claude);
  await terminal.type("read teh @not");
  await terminal.shows(/note\.txt/);
  await settled(terminal.screen, 1500);
  await terminal.press("Tab");
  await terminal.shows(/^❯.read teh @note\.txt/m);
  await terminal.type(`\u001b[200~${"PASTED\n".repeat(30)}\u001b[201~`);
  await terminal.shows(/tokens \+ pasted text.*Did you mean: the\?/);
  await terminal.press("Tab");
  await terminal.shows(/^❯.read the @note\.txt.*Pasted text/m);
  await terminal.press("Enter");
  await terminal.shows(/Done\./);
  expect(claude.model.steps()[0]?.latest).toMatch(/read the @note\.txt[^]*PASTED\nPASTED/);
});

test("tickets appear as completion rows, and history on the hint line", async () => {
  const claude = await ClaudeCode.connected(
    { assist: { complete: true, history: true, tickets: { "ENG-412": "Login times out" } } },
    [],
  );
  claude.box.setHistory("please refactor the auth module");
  const terminal = await readyTerminal(claude);
  await terminal.type("fix ENG-4");
  await terminal.shows(/ENG-412.*Login times out/);
  await terminal.press("C-u");
  await terminal.type("please ref");
  await terminal.shows(/Tab: "actor the auth module"/);
  await terminal.press("Tab");
  await terminal.shows(/^❯.please refactor the auth module/m);
});

test("a burst of keys causes one call, and a late answer changes nothing", async () => {
  const claude = await ClaudeCode.connected({}, []);
  const handler = typingHandler(claude.box, 1500);
  claude.box.setRules({ hooks: handler.hooks });
  const terminal = await readyTerminal(claude);
  await terminal.press(..."slow");
  await until(() => handler.inputs().length);
  await terminal.press("e", "r");
  await until(() => handler.inputs().length === 2);
  await settled(terminal.screen, 900);
  await terminal.press("Tab");
  const screen = await terminal.shows(/from the handler/);
  expect(screen).toMatch(/^❯.slower/m);
  expect(screen).not.toContain("STALE");
  expect(handler.inputs()).toEqual(["slow", "slower"]);
});

test("with rules but no assist, typing shows nothing", async () => {
  const terminal = await readyTerminal(await ClaudeCode.connected({ use: ["secrets"] }, []));
  await terminal.type("fix teh tests");
  await throughout(2000, async () => expect(await terminal.screen()).not.toMatch(/copydesk|tokens/i));
});
