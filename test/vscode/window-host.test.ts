import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode, expectOnly, isRunning } from "../support/claude-code";
import { installVsix, runEditorCommand } from "../support/editor-launch";
import { KEY } from "../support/fake-secrets";
import { FLATTERY, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

test("the bridge is answered by an open window: a key is masked, and a redraft is asked for", async () => {
  const box = new Scratch(rules(KEYS, NO_FLATTERY));
  const window = await Workbench.open(box);
  await box.copydesk(["connect", "--bridge"]);
  expect(await until(() => box.hosts()[0])).toMatchObject({ kind: "window", folders: [box.project] });

  const claude = await ClaudeCode.in(box, [FLATTERY, `Use ${KEY} today.`]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  expectOnly({ screen: await terminal.shows(/today\./) }, "Use [REDACTED] today.", KEY.slice(13, 40));
  expect(claude.model.steps()[1]?.latest).toContain("Start with the fact.");
  await until(() => window.log(), /(Served \/v1\/hook[^]*){4}/);
});

test("of two windows, each serves its own folder, and one that closes in mid-reply loses nothing", async () => {
  const box = new Scratch(rules(HOUSE, KEYS));
  const other = join(box.root, "other");
  box.write(
    join(other, ".claude/copydesk.json"),
    rules({ id: "theirs", check: "words", words: { it: "that" } }),
  );
  await box.copydesk(["trust"], "", { cwd: other });
  await box.copydesk(["connect"]);
  const [first, second] = [await Workbench.open(box), await Workbench.start(box, {}, other)];
  await until(() => box.hosts().length === 2);
  async function closeFirst() {
    await until(() => first.log(), /Served \/v1\/events/);
    const { pid } = box.hosts().find(({ folders }) => folders.includes(box.project)) ?? { pid: 0 };
    await first.close();
    await until(() => !isRunning(pid));
  }
  const claude = await ClaudeCode.in(box, [
    "We utilize it.",
    { text: ["We utilize it.\n\nUse ", closeFirst, `${KEY}.`] },
  ]);

  claude.cwd = other;
  expect(await claude.print("go")).toBe("We use that.\n");
  await until(() => second.log("data-other"), /Served \/v1\/events/);
  expect(first.log()).not.toContain("Served");

  claude.cwd = box.project;
  expect(await claude.print("go")).toBe("We use it.\n\nUse [REDACTED].\n");
  expect(box.hosts()).toMatchObject([{ kind: "window", folders: [other] }]);
});

test("starting loads neither tokenizer nor dictionary, a panel's notice is shown, and uninstalling disconnects", async () => {
  const box = new Scratch(rules({ ...HOUSE, action: "warn" }));
  box.write(box.settingsFile, '{ "model": "opus" }');
  await installVsix(box);
  const extensions = join(box.root, "extensions");
  const dist = join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith("copydesk")) ?? "",
    "dist",
  );
  const reads = box.write("../reads", "");
  const spy = `for (const [fs, name] of [[require("fs"), "readFileSync"], [require("fs").promises, "readFile"]]) {
    const read = fs[name];
    fs[name] = (path, ...rest) => (/tokenizer|dictionary/.test(path) && require("fs").appendFileSync(${JSON.stringify(reads)}, path), read(path, ...rest));
  }`;
  for (const name of ["extension.js", "worker.js"])
    box.write(join(dist, name), spy + box.read(join(dist, name)));

  const window = await Workbench.start(box);
  await until(() => window.statusBar(), /Copydesk/);
  expect(box.read(reads)).toBe("");
  await window.command("Copydesk: Connect to Claude Code");
  await until(() => window.statusBar(), /Copydesk: On · 1 rule/);
  box.write(reads, ""); // Connecting copies every bundle.
  const claude = await ClaudeCode.in(box, ["We utilize it."]);
  claude.env.CLAUDE_CODE_ENTRYPOINT = "claude-vscode";
  await claude.print("go");
  await until(() => window.notifications(), /Copydesk: Rule "house": Write "use"/);
  expect(box.read(reads)).toBe("");
  await window.newPrompt();
  await window.type("fix this functon");
  await until(() => box.read(reads), /(?=.*tokenizer).*dictionary/);
  await window.close();

  await runEditorCommand(box, "--uninstall-extension", "copydesk.copydesk");
  delete box.env.CLAUDE_CONFIG_DIR; // The uninstall script has to find the folder by itself.
  box.env.HOME = join(box.root, "tmp");
  // One start marks the extension as removed, and the next runs its script.
  await (await Workbench.start(box)).close();
  await until(() => existsSync(join(extensions, ".obsolete")));
  await Workbench.start(box);
  await until(() => !existsSync(join(box.config, "copydesk", "bin")));
  expect([
    box.read(box.settingsFile),
    existsSync(join(box.config, "skills")),
    existsSync(box.ruleFile),
  ]).toEqual(['{ "model": "opus" }', false, true]);
});
