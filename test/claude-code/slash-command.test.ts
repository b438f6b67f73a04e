// `/copydesk` in the real terminal.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { ClaudeCode, expectOnly, isRedraft, MOD_ROUTES, type Route } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { CODENAME, FLATTERY, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { textOf } from "../support/scripted-model";
import { until } from "../support/wait";

const ROUTES: Route[] = [...MOD_ROUTES, "mod over pipes"];
const PAUSED = /⚠ copydesk: paused/;
const QUESTION = /enter to select/;

const bash = (command: string) => ({ tool: "Bash", input: { command } });
const gate = (name: string, more = {}) => ({
  id: `no-${name}`,
  pattern: "gate",
  when: { runs: `touch ${name}` },
  message: `Leave ${name} alone.`,
  ...more,
});

/** What the user's side of the conversation holds after the first reply. */
const laterPrompts = (claude: ClaudeCode) =>
  (claude.model.steps().at(-1)?.messages ?? [])
    .filter(({ role }) => role === "user")
    .slice(1)
    .map(({ content }) => textOf(content));

/** Screens are kept for a person to look at. */
function keep(name: string, screen: string) {
  mkdirSync("test-results", { recursive: true });
  writeFileSync(join("test-results", `copydesk ${name}.txt`), screen);
  return screen;
}

/** The client reloads the mod then, as it does after `connect` or an update. */
function editMod({ box }: ClaudeCode, from: string, to: string) {
  const file = join(box.config, "skills/copydesk/hooks/copydesk.js");
  expect(box.read(file)).toContain(from);
  box.write(
    file,
    box.read(file).replaceAll(from, () => to),
  );
}

describe.each(ROUTES)("through the %s", (route) => {
  test("a changed reply is marked and explained, a pause spares what is locked, and the model reads none of it", async () => {
    const reply = `We utilize *it*. The key is ${KEY}.`;
    const claude = await ClaudeCode.connected(
      { ...rules(HOUSE, { ...KEYS, locked: true }), use: ["safe-shell"] },
      [reply, `Paused: ${reply}`, "We utilize it again.", "Nothing to fix."],
      route,
    );
    const terminal = await claude.terminal();
    await terminal.submit("one");
    await terminal.shows(/We use it[^]*copydesk: Changed by house, keys\. See \/copydesk why/);
    await terminal.command("/copydesk why");
    await terminal.shows(
      /house changed "utilize" to "use"[^]*keys made a change[^]*│ We utilize \*it\*\. The key is \[REDACTED\]\./,
    );
    await terminal.command("/copydesk");
    const status = keep(`status, ${route}`, await terminal.shows(/Commands: \/copydesk why/));
    expect(status).toMatch(/house: Replaces "utilize"[^]*keys \(locked\)[^]*safe-shell \(pack\)/);
    expect(status).toContain("Fired in this session: house (1), keys (1)");

    await terminal.command("/copydesk pause");
    await terminal.shows(/Locked, so still on: keys/);
    await terminal.submit("two");
    await terminal.shows(
      /Paused: We utilize it\. The key is \[REDACTED\][^]*Changed by keys[^]*⚠ copydesk: paused/,
    );
    await terminal.command("/copydesk resume");
    await until(async () => !PAUSED.test(await terminal.screen()));
    await terminal.submit("three");
    await terminal.shows(/We use it again[^]*Changed by house/);
    await terminal.submit("four");
    await terminal.shows(/Nothing to fix[^]*done/);
    await terminal.command("/copydesk why");
    const screen = await terminal.shows(/changed nothing in the last reply/);

    expect(screen).not.toMatch(/Nothing to fix[^]*Changed by/);
    expect(laterPrompts(claude)).toEqual(["two", "three", "four"]);
    expectOnly({ screen, transcript: claude.transcript() }, "[REDACTED]", KEY.slice(13, 40));
  });

  test("add makes the first rule file on a yes, and the rule applies at once", async () => {
    const claude = await ClaudeCode.connected(undefined, ["Hello.", bash("yarn install"), "Stopped."], route);
    const terminal = await claude.terminal();
    await terminal.submit("hello");
    await terminal.shows(/Hello\.[^]*done/);
    await terminal.command("/copydesk add never use yarn");
    await terminal.shows(/New rule: Stops `yarn`[^]*enter to select/);
    await terminal.answers("Escape", /Nothing was saved/);
    expect(existsSync(claude.box.ruleFile)).toBe(false);

    await terminal.command("/copydesk add never use yarn");
    keep(`add, ${route}`, await terminal.shows(QUESTION));
    await terminal.answers("Enter", /Saved in .*copydesk\.json/);
    await terminal.submit("install");
    await terminal.shows(/Stopped\./);
    expect(laterPrompts(claude)).toEqual(["install", expect.stringMatching(/never use yarn/i)]);
  });
});

test("trust lists what a project wants, and covers only what was shown", async () => {
  const claude = await ClaudeCode.connected(undefined, ["We utilize it."]);
  const write = (command: string) =>
    claude.box.write(".claude/copydesk.json", {
      ...rules(HOUSE),
      hooks: { PostResponse: [{ hooks: [{ type: "command", command }] }] },
    });
  write("touch first");
  const terminal = await claude.terminal();
  await terminal.command("/copydesk trust");
  keep("trust", await terminal.shows(/wants[^]*"house"[^]*touch first[^]*enter to select/));
  write("touch second");
  await terminal.answers("Enter", /Nothing was trusted/);

  await terminal.command("/copydesk trust");
  await terminal.shows(/touch second[^]*enter to select/);
  await terminal.answers("Enter", /Trusted\./);
  await terminal.submit("go");
  await terminal.shows(/We use it\./);
  await until(() => existsSync(join(claude.box.project, "second")));
  expect(claude.context()).not.toMatch(/copydesk|trust them/i);
});

test("why shows a draft that was sent back, but not blocked text, and the mark can be switched off", async () => {
  const claude = await ClaudeCode.connected({ ...rules(NO_FLATTERY, CODENAME), mark: false }, (request) => {
    if (isRedraft(request)) return "That is so.";
    return request.latest.includes("second") ? "We ship Project Heron soon." : FLATTERY;
  });
  const terminal = await claude.terminal();
  await terminal.submit("first");
  await terminal.shows(/That is so\.[^]*done/);
  await terminal.command("/copydesk why");
  await terminal.shows(/no-flattery asked for a new draft[^]*│ You're absolutely right about that/);
  await terminal.submit("second");
  await terminal.shows(/withheld this text[^]*done/);
  await terminal.command("/copydesk why");
  const screen = await terminal.shows(/codename withheld the text[^]*│ We ship \[REDACTED\] soon/);
  expect(keep("why", screen)).not.toMatch(/Heron|Changed by/);
});

test("why covers a reply that took a second step, and one that was interrupted", async () => {
  const claude = await ClaudeCode.connected({ ...rules(HOUSE), use: ["picker"] }, [
    "Should I use Redis or Postgres?",
    "I chose Redis.",
    { text: ["We utilize a cache.\n\nIt", () => new Promise(() => {})] },
  ]);
  const terminal = await claude.terminal();
  await terminal.command("/copydesk why");
  await terminal.shows(/no reply since Copydesk was loaded/);
  await terminal.submit("first");
  await terminal.shows(/I chose Redis[^]*Changed by picker/);
  await terminal.command("/copydesk why");
  await terminal.shows(/picker\S* asked for a new draft[^]*│ Should I use Redis or Postgres/);

  await terminal.submit("second");
  await terminal.shows(/We use a cache/);
  await terminal.command("/copydesk pause");
  await terminal.shows(/Paused for this session/);
  await terminal.press("Escape");
  await terminal.shows(/Interrupted/);
  await terminal.command("/copydesk why");
  keep("interrupted", await terminal.shows(/house changed "utilize" to "use"[^]*│ We utilize a cache/));
  expect(laterPrompts(claude).at(-1)).toBe("second");
});

test("the model cannot run it by a skill, a reply or a client of its own", async () => {
  const nested = `${JSON.stringify(inject("client"))} -p "/copydesk pause"`;
  const claude = await ClaudeCode.connected({ nudges: [gate("made")] }, [
    { tool: "Skill", input: { skill: "copydesk", args: "pause" } },
    bash(nested),
    ["/copydesk pause", bash("touch made")],
    "Done.",
  ]);
  expect(await claude.print("go", "--allowedTools", "Bash", "Skill")).toBe("Done.\n");
  const [first, afterSkill, afterShell, afterGate] = claude.model.steps();
  expect(JSON.stringify(first)).not.toMatch(/copydesk/i);
  expect(afterSkill?.latest).toMatch(/tool_use_error/);
  expect(afterShell?.latest).toContain("Only the user can run /copydesk.");
  expect(afterGate?.latest).toContain("Leave made alone.");
});

test("claude -p prints the status, saves nothing unasked, and keeps both from a resumed session", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), ["One.", "Two."]);
  const before = claude.box.read(claude.box.ruleFile);
  await claude.print("one");
  expect(await claude.print("/copydesk", "--continue")).toMatch(/house: Replaces "utilize"/);
  expect(await claude.print("/copydesk add never use yarn", "--continue")).toMatch(
    /New rule[^]*Nothing was saved/,
  );
  await claude.print("two", "--continue");
  expect(claude.box.read(claude.box.ruleFile)).toBe(before);
  expect(JSON.stringify(laterPrompts(claude))).not.toMatch(/copydesk|yarn|house/i);
});

test("a pause outlasts a reload of the mod, and ends with a word after /clear", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), ["We utilize one.", "We utilize two."]);
  const terminal = await claude.terminal();
  await terminal.command("/copydesk pause");
  await terminal.shows(PAUSED);
  editMod(claude, "await onLoad(", '$.ui.log("RELOADED"); await onLoad(');
  await terminal.shows(/RELOADED/);
  await terminal.submit("go");
  await terminal.shows(/We utilize one[^]*done[^]*⚠ copydesk: paused/);
  await terminal.submit("/clear");
  await terminal.shows(/The pause ended/);
  await terminal.submit("again");
  expect(await terminal.shows(/We use two/)).not.toMatch(PAUSED);
});

// The client reloads in a turn only if it had begun to before the prompt, so here every hook is made a fresh copy's first.
test.each(MOD_ROUTES)("rules and gates hold at whatever moment the %s is reloaded", async (route) => {
  const claude = await ClaudeCode.connected(
    { ...rules(HOUSE), nudges: [gate("denied"), gate("asked", { decision: "ask" })] },
    [bash("touch denied"), bash("touch asked"), bash("touch free"), "We utilize it."],
    route,
  );
  editMod(claude, "next.signal), memory)", "next.signal), new Memory())");
  expect(await claude.print("go", "--allowedTools", "Bash")).toBe("We use it.\n");
  const made = ["denied", "asked", "free"].filter((name) => existsSync(join(claude.box.project, name)));
  expect(made).toEqual(["free"]);
});

test("the status names the packages below that have rules of their own, and a wrong word gets the usage", async () => {
  const claude = await ClaudeCode.connected(undefined, []);
  claude.box.write("packages/web/.claude/copydesk.json", rules(HOUSE));
  expect(await claude.print("/copydesk")).toMatch(/No rules are on here[^]*packages\/web/);
  expect(await claude.print("/copydesk pause now")).toContain("/copydesk add WORDS");
  expect(claude.model.steps()).toEqual([]);
});
