import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { ClaudeCode } from "../support/claude-code";
import { execute, Scratch } from "../support/scratch";
import { until } from "../support/wait";

const gate = (line: number, when: object, input: string) => ({
  source: `CLAUDE.md:${line}`,
  pattern: "gate",
  when,
  examples: [{ input, decision: "deny" }],
});
const DRAFTS = [
  gate(2, { runs: "git push", with: "--tags" }, "git push --tags"),
  gate(3, { runs: "frob" }, "twiddle"),
  gate(3, { runs: "frob", not: { succeeds: "touch ran" } }, "frob"),
  gate(3, { runs: "git" }, "git tag"),
  gate(3, { runz: "frob" }, "frob"),
  gate(9, { runs: "frob" }, "frob"),
];

async function drafting(answer = `Here:\n\`\`\`json\n${JSON.stringify({ nudges: DRAFTS })}\n\`\`\``) {
  const claude = await ClaudeCode.connected({ use: ["no-emoji"] }, () => answer);
  const { box, env } = claude;
  box.setProgram("claude", `exec '${inject("client")}' "$@"`);
  box.write(
    "CLAUDE.md",
    "- Never use yarn.\n- Leave the pushing of tags to me.\n- Keep the frobnicator idle.\n",
  );
  return {
    claude,
    box,
    run: (...args: string[]) => box.copydesk(["import", "CLAUDE.md", "--model", ...args], "", { env }),
  };
}

test("--model keeps only drafts that load, pass their examples and run nothing, and saves them off", async () => {
  const { claude, box, run } = await drafting();
  const { code, stderr } = await run("--into", "rules.json");
  expect([code, stderr.match(/A draft was dropped.*/g)]).toEqual([
    0,
    [
      /fails its example "twiddle"/,
      /would run a command/,
      /harmless work/,
      /Unknown key "runz"/,
      /names no instruction/,
    ].map((cause) => expect.stringMatching(cause)),
  ]);
  expect(stderr).toContain(
    "CLAUDE.md:2: drafted: Leave the pushing of tags to me.\n    Stops `git push` with `--tags`.",
  );
  expect(JSON.parse(box.read("rules.json"))).toMatchObject({
    rules: [{ check: "judge", source: "CLAUDE.md:3" }],
    nudges: [
      { source: "CLAUDE.md:1" },
      { source: "CLAUDE.md:2", enabled: false, message: "Leave the pushing of tags to me." },
    ],
  });
  const asked = () => claude.model.requests.filter(({ latest }) => latest.includes("frobnicator"));
  expect(asked().map(({ tools = [], latest }) => [tools, latest.includes("Never use yarn")])).toEqual([
    [[], false],
  ]);
  expect(claude.transcript()).toBe("");

  const saved = box.read("rules.json");
  await run("--into", "rules.json");
  expect([box.read("rules.json"), asked()[1]?.latest.includes("pushing of tags")]).toEqual([saved, false]);
});

test("--model says so when there is no client, or no rule file in the answer", async () => {
  const { run } = await drafting("I would rather not.");
  expect(await run("--client", "./none")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("no program"),
  });
  expect(await run()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('holds no rule file: "I would rather not."'),
  });
});

test("init asks in a terminal, and the chosen rule then stops Claude", async () => {
  const box = new Scratch();
  box.write("CLAUDE.md", "- Never use yarn.\n- No emoji.\n");
  const tmux = async (...args: string[]) =>
    (
      await execute(inject("tmux"), ["-u", "-S", join(box.root, "tmux"), "-f", "/dev/null", ...args], {
        env: box.env,
      })
    ).stdout;
  onTestFinished(async () => void (await tmux("kill-server")));
  const shows = (pattern: RegExp) => until(() => tmux("capture-pane", "-p", "-J"), pattern);
  await tmux(
    "new-session",
    "-d",
    "-c",
    box.project,
    "sh",
    "-c",
    '"$0" "$1" init; cat',
    process.execPath,
    join(DIST, "copydesk.js"),
  );
  await shows(/Turn them on\?/);
  await tmux("send-keys", "1", "Enter");
  await shows(/Turned on 1/);

  await box.copydesk(["connect"]);
  const claude = await ClaudeCode.in(box, [{ tool: "Bash", input: { command: "yarn add zod" } }, "Done 🚀"]);
  expect(await claude.print("Add zod")).toBe("Done 🚀\n");
  expect(claude.model.steps().at(-1)?.latest).toContain("Never use yarn.");
});
