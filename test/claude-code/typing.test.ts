import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode, MOD_ROUTES } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { typingHandler } from "../support/typing-handler";
import { settled, throughout, until } from "../support/wait";

/** The prompt can be drawn before the mod has loaded, and keys typed then raise no event. */
async function readyTerminal(claude: ClaudeCode) {
  const terminal = await claude.terminal();
  await until(() => existsSync(join(claude.box.config, "copydesk", "state", "routes")));
  return terminal;
}

const ASSIST = { assist: { tokens: true, spelling: true } };
const paste = (text: string) => `\u001b[200~${text}\u001b[201~`;
const keysOf = (text: string) => Array.from(text, (key) => (key === " " ? "Space" : key));

/** One key at a time, since keys that the client reads at once look like a paste. */
async function typeKeys(terminal: Awaited<ReturnType<typeof readyTerminal>>, before: string, text: string) {
  for (const [i, key] of keysOf(text).entries()) {
    await terminal.press(key);
    const typed = (before + text.slice(0, i + 1)).trimEnd();
    await until(async () => (await terminal.screen()).replace(/→\w+/g, "").includes(typed));
  }
}

test.each(MOD_ROUTES)(
  "with the %s, typos are marked in place, Tab accepts, and undo loses nothing",
  async (route) => {
    const claude = await ClaudeCode.connected(ASSIST, ["Done."], route);
    const terminal = await readyTerminal(claude);
    await terminal.type("how do I refcator this");
    await terminal.shows(/refcator→refactor/);
    await typeKeys(terminal, "this", " functon");
    const screen = await terminal.shows(
      /refcator→refactor this functon→function[^]*Tab: fix 2 words[^]*~\d+ tokens \(uses <1% of the free context\)/,
    );
    expect(screen).not.toContain("⚠");
    await terminal.press("Tab");
    await terminal.shows(/^❯.how do I refactor this function/m);
    await terminal.press("C-_");
    await terminal.shows(/^❯.how do I refcator→refactor this functon→function/m);
    await terminal.press("Tab");
    await terminal.shows(/^❯.how do I refactor this function/m);
    await terminal.press("Enter");
    await terminal.shows(/^(?![^]*free context)[^]*Done\./);
    expect(claude.model.steps()[0]?.latest).toContain("how do I refactor this function");
  },
);

test("one correction can be taken alone, a word can be added, and Esc lasts", async () => {
  const claude = await ClaudeCode.connected(ASSIST, []);
  const terminal = await readyTerminal(claude);
  const chord = async (key: string) => (await terminal.press("C-x"), terminal.press(key));
  await terminal.type("plese restart the servr and the databse");
  await terminal.shows(/Ctrl\+X F: only "databse"/);
  await chord("f");
  await terminal.shows(/^❯.plese→please restart the servr→server and the database[^]*add "servr"/m);
  await chord("w");
  await terminal.shows(/^❯.plese→please restart the servr and the database/m);
  expect(JSON.parse(claude.box.read(claude.box.ruleFile)).assist.words).toEqual(["servr"]);
  await terminal.press("Escape");
  await terminal.shows(/^❯.plese restart/m);
  await typeKeys(terminal, "database", " agian");
  await terminal.shows(/^❯.plese restart the servr and the database agian→again/m);
});

test("pastes stay as they are, a collapsed one has a figure, and a menu keeps its Tab", async () => {
  const claude = await ClaudeCode.connected(ASSIST, ["Done."]);
  const terminal = await readyTerminal(claude);
  await terminal.type("read teh @not");
  await terminal.shows(/note\.txt/);
  await settled(terminal.screen, 1500);
  await terminal.press("Tab");
  await terminal.shows(/^❯.read teh\S* @note\.txt/m);
  await terminal.type(paste(" the adress is gone "));
  await terminal.shows(/the adress is gone/);
  await terminal.type(paste("PASTED\n".repeat(250)));
  const screen = await terminal.shows(/teh→the[^]*~4(?:\.\d)?k tokens.*pasted text is a rough guess/);
  expect(screen).not.toContain("address");
  await terminal.press("Tab");
  await terminal.shows(/^❯.read the @note\.txt.*Pasted text/m);
  await terminal.press("Enter");
  await terminal.shows(/Done\./);
  expect(claude.model.steps()[0]?.latest).toMatch(
    /read the @note\.txt +the adress is gone[^]*PASTED\nPASTED/,
  );
});

test("shell mode gets no suggestion, and a key is a warning with the meter off", async () => {
  const claude = await ClaudeCode.connected({ assist: { tokens: false, spelling: true } }, []);
  const terminal = await readyTerminal(claude);
  await terminal.press("!");
  await terminal.shows(/! for shell mode/);
  await terminal.type(`say teh ${KEY}`);
  const screen = await terminal.shows(/⚠.*This looks like an Anthropic key/);
  expect(screen).not.toMatch(/→the|Tab:|tokens/);
});

test("tickets appear as completion rows, and history as ghost text", async () => {
  const claude = await ClaudeCode.connected(
    { assist: { complete: true, history: true, tickets: { "ENG-412": "Login times out" } } },
    [],
  );
  claude.box.setHistory("please refactor the auth module");
  const terminal = await readyTerminal(claude);
  await terminal.type("fix ENG-4");
  await terminal.shows(/ENG-412.*Login times out/);
  await terminal.press("C-u");
  await terminal.shows(/^❯(?!.*ENG)/m);
  await terminal.type("please ref");
  await terminal.shows(/^❯.please refactor the auth module[^]*From your history · Tab: accept/m);
  await terminal.press("Tab");
  await terminal.shows(/^(?![^]*From your history)[^]*❯.please refactor the auth module/);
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
