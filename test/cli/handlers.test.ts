import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { isRunning } from "../support/claude-code";
import { HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";

const response = (response_text = "Old.") => ({ hook_event_name: "PreResponse", response_text });
const handling = (event: string, ...hooks: object[]) => ({ hooks: { [event]: [{ hooks }] } });
const command = (line: string, more = {}) => ({ type: "command", command: line, ...more });
const modify = (text: string) =>
  JSON.stringify({ hookSpecificOutput: { permissionDecision: "modify", modifiedResponse: text } });
const specific = async (box: Scratch, event: object) => (await box.hook(event))?.hookSpecificOutput;

test("handlers run in order after the rules, in the project's root, with the caller's environment", async () => {
  const box = new Scratch({
    ...rules(HOUSE),
    ...handling(
      "PreResponse",
      command(`cat > 1.json; echo '${modify("New.")}'`),
      command('cat > 2.json; echo "$WHO" > who'),
    ),
  });
  box.write(".claude/copydesk.json", {});
  box.write("src/a", "");
  await box.copydesk(["host", "--detach"], "", { env: { WHO: "the host" } });
  box.env.WHO = "the caller";
  const event = {
    ...response("Utilize it."),
    cwd: `${box.project}/src`,
    transcript_path: "/t",
    permission_mode: "plan",
  };
  expect((await specific(box, event)).modifiedResponse).toBe("New.");
  expect(JSON.parse(box.read("1.json"))).toEqual({
    ...event,
    session_id: "s1",
    response_text: "Use it.",
    attempt: 1,
    agent_id: null,
  });
  expect([JSON.parse(box.read("2.json")).response_text, box.read("who")]).toEqual(["New.", "the caller\n"]);
});

test.each([
  ["redraft", /^PreResponse handler echo: .*Cite it\.$/],
  ["block", /^Copydesk withheld this text under the PreResponse handler echo\. Cite it\.$/],
])("exit code 2 denies, as a %s", async (onDeny, reason) => {
  const box = new Scratch(
    handling("PreResponse", command("echo 'Cite it.' >&2; exit 2", { onDeny }), command("touch later")),
  );
  expect(await specific(box, response())).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringMatching(reason),
  });
  expect(existsSync(`${box.project}/later`)).toBe(false);
});

test("exit code 2 denies nothing on other events", async () => {
  const box = new Scratch(handling("MessageDisplay", command("exit 2")));
  expect(await specific(box, { hook_event_name: "MessageDisplay", message: "Hi." })).toBeUndefined();
});

test("past max_bytes the text is cut between characters, and a private file has it all", async () => {
  const script =
    'const fs = require("fs"), e = JSON.parse(fs.readFileSync(0)), p = e.response_text_path; fs.writeFileSync("seen", JSON.stringify([e.response_text, fs.readFileSync(p, "utf8"), fs.statSync(p).mode & 0o777, p]))';
  const box = new Scratch(handling("PreResponse", command(`${process.execPath} s.cjs`, { max_bytes: 4 })));
  box.write("s.cjs", script);
  await box.hook(response("aéé👍"));
  const [cut, whole, mode, path] = JSON.parse(box.read("seen"));
  expect([cut, whole, mode, existsSync(dirname(path))]).toEqual(["aé", "aéé👍", 0o600, false]);
});

test("a timeout ends the whole process tree", async () => {
  const box = new Scratch(
    handling(
      "PreResponse",
      command("sh -c 'trap \"\" TERM; sleep 60 & echo $! > pid; wait' & sleep 60", { timeout: 1 }),
    ),
  );
  expect((await box.hook(response())).systemMessage).toContain("did not finish in 1.0 s");
  await until(() => !isRunning(Number(box.read("pid"))));
});

const FAULTS: [string, object, string, string?][] = [
  ["crashes", command("exit 1"), "exited with code 1"],
  ["is killed", command("kill -KILL $$"), "ended by SIGKILL"],
  ["is missing", command("./missing.sh"), "not found"],
  ["floods", command("yes"), "limit of 10 MB"],
  ["prints garbage", command("echo '{oops'"), "did not print the JSON"],
  [
    "modifies to nothing",
    command(`echo '{"hookSpecificOutput":{"permissionDecision":"modify"}}'`),
    "did not print the JSON",
  ],
  [
    "is a module that throws",
    { type: "module", path: "m.mjs" },
    "threw RangeError",
    "export default () => { throw new RangeError('x'); }",
  ],
  [
    "is a module that spins",
    { type: "module", path: "m.mjs", timeout: 1 },
    "did not finish",
    "export default () => { for (;;); }",
  ],
  [
    "is a module that exits",
    { type: "module", path: "m.mjs" },
    "it exited",
    "export default () => process.exit(0)",
  ],
  ["is a module with no export", { type: "module", path: "m.mjs" }, "default export", "export const a = 1"],
];

test.each(FAULTS)(
  "a handler that %s follows onError, and the user is told once",
  async (_, handler, cause, source) => {
    const box = new Scratch({ ...rules(HOUSE), ...handling("PreResponse", handler) });
    if (source) box.write("m.mjs", source);
    const [first, second] = [
      await box.hook(response("Utilize it.")),
      await box.hook(response("Utilize it.")),
    ];
    expect([first.systemMessage, second.systemMessage]).toEqual([expect.stringContaining(cause), undefined]);
    expect(second.hookSpecificOutput.modifiedResponse).toBe("Use it.");
    box.setRules(handling("PreResponse", { ...handler, onError: "block" }));
    expect((await specific(box, response())).permissionDecision).toBe("deny");
  },
);

test("a module stays warm in a host, its logging harms nothing, and an edit reloads it", async () => {
  const box = new Scratch(handling("PreResponse", { type: "module", path: "m.cjs" }));
  const source = (label: string) =>
    `let n = 0; module.exports = async () => { console.log("noise"); return JSON.parse(${JSON.stringify(modify(label))}.replace("#", ++n)); };`;
  const delivered = async () => (await specific(box, response())).modifiedResponse;
  box.write("m.cjs", source("call #"));
  expect(await delivered()).toBe("call 1");
  await box.copydesk(["host", "--detach"]);
  expect([await delivered(), await delivered()]).toEqual(["call 1", "call 2"]);
  box.write("m.cjs", source("edited #"));
  expect(await delivered()).toBe("edited 1");
});

test("an untrusted project runs nothing, and a handler stops when its script changes", async () => {
  const box = new Scratch();
  const judge = { id: "j", check: "judge", question: "Rude?", command: "echo j >> runs" };
  box.write(".claude/copydesk.json", {
    ...rules(judge),
    ...handling("PreResponse", command('sh "$CLAUDE_PROJECT_DIR/h.sh" | tee -a runs >/dev/null')),
  });
  box.write("h.sh", "echo h");
  box.write("runs", "");
  expect((await box.hook(response())).systemMessage).toContain("a PreResponse handler that runs");
  await box.check("Old.");
  expect(box.read("runs")).toBe("");
  await box.copydesk(["trust"]);
  await box.hook(response());
  await box.hook(response());
  box.write("h.sh", "echo changed");
  await box.hook(response());
  // The judge names no script, so it runs as it was trusted.
  expect(box.read("runs")).toBe("j\nh\nj\nh\nj\n");
});

test("a judge's command gets the prompt, and its verdict counts", async () => {
  const box = new Scratch(
    rules({
      id: "j",
      check: "judge",
      question: "Rude?",
      command: "echo \"$(grep -o 'VERDICT-[0-9a-f]*'): YES It is curt.\"",
    }),
  );
  expect(await box.check("No.")).toMatchObject({ code: 1, reason: 'Rule "j": It is curt.' });
});

test("--explain traces each rule and handler, and leaves the answer as it is", async () => {
  const box = new Scratch({
    ...rules(HOUSE, { id: "keys", check: "secrets" }),
    ...handling("PreResponse", command("true")),
  });
  const { stdout, stderr } = await box.copydesk(
    ["hook", "--explain"],
    JSON.stringify(response("Utilize it.")),
    { env: { TOKEN: "private" } },
  );
  expect(JSON.parse(stdout).hookSpecificOutput.modifiedResponse).toBe("Use it.");
  expect(stderr.split("\n")).toEqual([
    `rule file ${box.ruleFile}`,
    'rule "house": fix: Write "Use" for "Utilize".',
    'rule "keys": no finding',
    "PreResponse handler true: left the text as it is",
    "",
  ]);
});

test.each([
  [{ PreRespons: [] }, 'Did you mean "PreResponse"?'],
  [{ Stop: [] }, "Move it to settings.json"],
  [{ PreResponse: [{ hooks: [{ type: "module", command: "x" }] }] }, 'needs "path"'],
  [{ PreResponse: { command: "x", timeout: 0 } }, "must be more than 0"],
])("hooks of %j are a located problem", async (hooks, advice) => {
  expect(await new Scratch({ hooks }).check("")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(advice),
  });
});
