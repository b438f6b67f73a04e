// The transport that the mod uses on Windows, and wherever it cannot reach a socket.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  ClaudeCode,
  DELEGATE,
  expectOnly,
  isFirstStep,
  isRedraft,
  isSubagent,
  READ_NOTE,
} from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { FLATTERY, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";

/** Logs the arguments of each start of the launcher. `before` is shell code that runs first. */
function watchLauncher({ box }: ClaudeCode, before = "") {
  const launcher = join(box.config, "copydesk", "bin", "copydesk");
  const log = box.write("../starts", "");
  box.write(launcher, box.read(launcher).replace("\n", `\necho "$*" >> ${log}\n${before}\n`));
  return () => box.read(log).split("\n").filter(Boolean);
}

test("fixes, masks, redrafts and gates all go through one child, with no socket", async () => {
  const push = { tool: "Bash", input: { command: "git push --force" } };
  const claude = await ClaudeCode.connected(
    { ...rules(HOUSE, NO_FLATTERY), use: ["secrets", "safe-shell"] },
    [READ_NOTE, push, FLATTERY, "We utilize é 日本 😀."],
    "mod over pipes",
  );
  claude.box.write("note.txt", `KEY=${KEY}\n`);
  const starts = watchLauncher(claude);
  expect(await claude.print("go", "--allowedTools", "Bash")).toBe("We use é 日本 😀.\n");
  expectOnly({ sent: JSON.stringify(claude.model.requests) }, "KEY=[REDACTED]", KEY.slice(13, 40));
  expect(claude.model.steps()[2]?.latest).toContain("Do not force-push");
  expect(claude.model.requests.filter(isRedraft)).toHaveLength(1);
  expect([starts(), claude.box.hosts()]).toEqual([["host --stdio"], []]);
});

test("subagents that reply at once, and at length, each get their own answer", async () => {
  const names = ["ALPHA", "BETA", "GAMMA"];
  const replyOf = (name: string, verb: string) => `${`We ${verb} ${name} 😀.\n\n`.repeat(1500)}End.`;
  const claude = await ClaudeCode.connected(
    rules(HOUSE),
    (request) => {
      if (isSubagent(request))
        return replyOf(names.find((name) => request.latest.includes(name)) ?? "", "utilize");
      const tasks = names.map((name) => ({
        ...DELEGATE,
        input: { ...DELEGATE.input, prompt: `SUBTASK ${name}` },
      }));
      return isFirstStep(request) ? tasks : "Done.";
    },
    "mod over pipes",
  );
  await claude.print("go");
  const transcript = claude.transcript();
  expect(names.filter((name) => transcript.includes(JSON.stringify(replyOf(name, "use"))))).toEqual(names);
  expect(transcript).not.toContain("utilize");
});

test("a host whose socket cannot be reached is started once, and the rules still hold", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), [READ_NOTE, READ_NOTE, "We utilize it."]);
  const { stdout } = await claude.box.copydesk(["host", "--detach"]);
  const record = JSON.stringify({ ...JSON.parse(stdout), socket: join(claude.box.root, "missing.sock") });
  rmSync(join(claude.box.config, "copydesk", "hosts"), { recursive: true });
  const starts = watchLauncher(claude, `[ "$2" != --detach ] || { echo '${record}'; exit; }`);
  expect(await claude.print("go")).toBe("We use it.\n");
  expect(starts()).toEqual(["host --detach", "host --stdio"]);
});

test("a child that cannot start is not started in a loop, and the user is told", async () => {
  const claude = await ClaudeCode.connected(
    rules(KEYS),
    [READ_NOTE, READ_NOTE, READ_NOTE, "Done."],
    "mod over pipes",
  );
  const starts = watchLauncher(claude, "echo Broken. >&2; exit 1");
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/not being checked \(Broken\.\)[^]*Done\./);
  expect(starts()).toEqual(Array(3).fill("host --stdio"));
});
