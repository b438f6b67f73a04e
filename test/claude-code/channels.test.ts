import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeCode, expectOnly, ROUTES } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { HOUSE, NO_FLATTERY, rules } from "../support/rules";
import { until } from "../support/wait";

const SECRETS = { use: ["secrets"] };
const PART = KEY.slice(13, 40);
const ALLOW = ["--allowedTools", "Bash", "Write", "Edit"];
const bash = (command: string) => ({ tool: "Bash", input: { command } });
const everySent = (claude: ClaudeCode) => JSON.stringify(claude.model.requests);

describe.each(ROUTES)("through the %s", (route) => {
  test("display masks the screen, while the transcript and the model keep the original", async () => {
    const claude = await ClaudeCode.connected(
      { use: ["screen-share"] },
      ["Mail pat@corp.test today.", "Second."],
      route,
    );
    const terminal = await claude.terminal();
    await terminal.submit("go");
    await terminal.shows(/today\./);
    await terminal.submit("more");
    expectOnly({ screen: await terminal.shows(/Second\./) }, "Mail [REDACTED] today.", "pat@");
    await terminal.close();
    expectOnly({ transcript: claude.transcript(), context: claude.context() }, "pat@corp.test");
  });

  test("a key in a prompt never reaches the model", async () => {
    const claude = await ClaudeCode.connected(SECRETS, ["Done."], route);
    const printed = await claude.print(`Use ${KEY} now`);
    expect(everySent(claude)).not.toContain(PART);
    if (route !== "bridge")
      expectOnly({ context: claude.context(), transcript: claude.transcript() }, "Use [REDACTED] now", PART);
    else expectOnly({ printed }, "Copydesk did not send this prompt", PART);
  });

  test("a key in a tool's output never reaches the model, which cannot write the mask over it", async () => {
    const write = { tool: "Write", input: { file_path: ".env", content: "KEY=[REDACTED]\nPORT=2\n" } };
    const claude = await ClaudeCode.connected(
      SECRETS,
      [bash("cat .env"), { tool: "Read", input: { file_path: ".env" } }, write, "Done."],
      route,
    );
    claude.box.write(".env", `KEY=${KEY}\nPORT=1\n`);
    await claude.print("go", ...ALLOW);
    const [, afterBash, afterRead, afterWrite] = claude.model.steps().map(({ latest }) => latest);
    expectOnly({ afterBash, afterRead, sent: everySent(claude) }, "KEY=[REDACTED]", PART);
    expect(afterWrite).toContain("holds a real value");
    expect(claude.box.read(".env")).toContain(KEY);
  });

  test("a document and a commit message that break a rule are denied, with the corrections", async () => {
    const write = (content: string) => ({ tool: "Write", input: { file_path: "a.md", content } });
    const commit = (message: string) =>
      bash(
        `git add a.md && git -c user.name=T -c user.email=t@t.test commit -m "$(cat <<'EOF'\n${message}\nEOF\n)"`,
      );
    const script = [
      write("We utilize it."),
      write("We use it."),
      commit("Utilize it"),
      commit("Use it"),
      "Done.",
    ];
    const claude = await ClaudeCode.connected(rules({ ...HOUSE, on: ["file", "commit"] }), script, route);
    claude.box.git("init");
    await claude.print("go", ...ALLOW);
    expect(claude.model.steps()[1]?.latest).toContain('Write "use" for "utilize".');
    expect(claude.model.steps()[3]?.latest).toContain('Write "Use" for "Utilize".');
    expect([claude.box.read("a.md"), claude.box.git("log", "--format=%s")]).toEqual([
      "We use it.",
      "Use it\n",
    ]);
  });
});

test("a key in a failing command, a mentioned file, a ! command or a slash command is masked too", async () => {
  const claude = await ClaudeCode.connected(SECRETS, [
    bash("cat a.txt; exit 1"),
    "One.",
    "Two.",
    "Three.",
    "Four.",
  ]);
  claude.box.write("a.txt", `A=${KEY}\n`);
  claude.box.write("b.txt", `B=${KEY}\n`);
  claude.box.write(".claude/commands/say.md", "Say: $ARGUMENTS");
  const terminal = await claude.terminal(...ALLOW);
  await terminal.submit("see @b.txt please");
  await terminal.shows(/One\./);
  await terminal.submit(`/say C=${KEY}`);
  await terminal.shows(/Two\./);
  await terminal.press("!");
  await terminal.submit("sed s/A=/D=/ a.txt");
  await terminal.shows(/Three\./);
  for (const name of "ABCD") expectOnly({ sent: everySent(claude) }, `${name}=[REDACTED]`, PART);
});

test("an edit that looks for a mask leaves the file whole", async () => {
  const edit = {
    tool: "Edit",
    input: { file_path: ".env", old_string: "KEY=[REDACTED]", new_string: "API_KEY=[REDACTED]" },
  };
  const claude = await ClaudeCode.connected(SECRETS, [
    { tool: "Read", input: { file_path: ".env" } },
    edit,
    "Done.",
  ]);
  claude.box.write(".env", `KEY=${KEY}\n`);
  await claude.print("go", ...ALLOW);
  expect(claude.model.steps()[2]?.latest).toContain("holds a real value");
  expect(claude.box.read(".env")).toBe(`KEY=${KEY}\n`);
});

test("a redraft rule on prompts hands the prompt back", async () => {
  const claude = await ClaudeCode.connected(
    rules({ ...NO_FLATTERY, words: ["just fix it"], on: ["prompt"], reason: "Say what is wrong." }),
    [],
  );
  const terminal = await claude.terminal();
  await terminal.submit("please just fix it");
  await terminal.shows(/Say what is wrong\.[^]*^❯.please just fix it/m);
  expect(claude.model.steps()).toEqual([]);
  await until(() => existsSync(join(claude.box.config, "copydesk", "audit")));
});
