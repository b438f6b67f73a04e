import { chmodSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { KEY } from "../support/fake-secrets";
import { HOUSE, NO_FLATTERY, FLATTERY, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";

/** A project that nobody has trusted, with no rule file of the user's. */
function project(ruleFile: object, files: Record<string, string | Buffer> = {}) {
  const box = new Scratch();
  box.git("init", "-q", "-b", "main");
  for (const [name, text] of Object.entries({ ".claude/copydesk.json": ruleFile, ...files }))
    box.write(name, text);
  return box;
}

/** The exit code, and each finding's place. */
async function places(box: Scratch, ...args: string[]) {
  const { code, stdout } = await box.copydesk(["check", "--strict", ...args]);
  return [code, ...(stdout.match(/^.*?:\d+(?=:\d+: )/gm) ?? [])];
}

const BAD = "We utilize it.\n";

test("a folder is read as git would list it, and a fresh clone fails on a broken rule", async () => {
  const box = project(rules(HOUSE), {
    ".gitignore": "\ufeffbuild/\r\n*.tmp.md\r\n/top.md\r\n",
    ".git/info/exclude": "mine.md",
    "docs/.gitignore": "!kept.tmp.md\ndraft*",
    ...Object.fromEntries(
      ["a.md", "top.md", "mine.md", "build/b.md", "node_modules/p/c.md", "docs/top.md", "docs/draft.md"]
        .concat("docs/x.tmp.md", "docs/kept.tmp.md", "data.json")
        .map((name) => [name, BAD]),
    ),
    "src/a.ts": "utilize();\n// We utilize it.\n",
    "logo.png": Buffer.from([0x89, 0, 0xff]),
  });
  symlinkSync("..", join(box.project, "docs/loop"));
  const inDocs = ["docs/kept.tmp.md:1", "docs/top.md:1"];
  expect(await places(box, ".")).toEqual([1, "a.md:1", ...inDocs, "src/a.ts:2"]);
  expect(await places(box, "docs", "docs/top.md")).toEqual([1, ...inDocs]);
  expect(await places(box, "build", "top.md")).toEqual([1, "build/b.md:1", "top.md:1"]);
});

test("in a monorepo, each file gets the layers of its own folder", async () => {
  const noSync = { id: "no-sync", check: "words", words: ["sync"], on: ["file"], paths: ["docs/*.md"] };
  const text = "We utilize it.\n\nThen sync.\n";
  const box = project(rules(HOUSE), {
    "api/.claude/copydesk.json": JSON.stringify(rules(noSync)),
    "old/.claude/copydesk.json": JSON.stringify({ root: true }),
    ...Object.fromEntries(["api/docs/a.md", "docs/a.md", "old/a.md"].map((name) => [name, text])),
  });
  expect(await places(box, ".")).toEqual([1, "api/docs/a.md:1", "api/docs/a.md:3", "docs/a.md:1"]);
});

test("in a folder, secrets are sought in every text file, and rules about a whole reply stay out", async () => {
  const box = project(
    {
      use: ["secrets", "light-format"],
      rules: [
        { id: "secrets/mask", paths: ["!fixtures/**"] },
        { id: "short", check: "max-words", limit: 2 },
        { id: "judge", check: "judge", question: "Rude?", command: "touch ran" },
      ],
    },
    {
      "README.md": "# Title\n\nOne two three.\n",
      "app.conf": Buffer.from(`caf\xe9\nkey=${KEY}`, "latin1"),
      "fixtures/key.txt": KEY,
    },
  );
  expect(await places(box, ".")).toEqual([1, "app.conf:2"]);
});

test("a document that cannot be read is named, and the others are still checked", async () => {
  const box = project(rules(HOUSE), {
    "a.md": Buffer.from("caf\xe9", "latin1"),
    "b.md": Buffer.from(BAD, "utf16le"),
    "c.md": BAD,
  });
  expect(await box.copydesk(["check", "--strict", "."])).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^c\.md:1:4/),
    stderr: expect.stringMatching(/a\.md is not UTF-8[^]*b\.md is binary, or UTF-16 with no/),
  });
});

test.each([
  ["UTF-8", (text: string) => Buffer.from(text)],
  ["CRLF", (text: string) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["CR", (text: string) => Buffer.from(text.replaceAll("\n", "\r"))],
  ["UTF-8 with a mark", (text: string) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 LE", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["UTF-16 BE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("--fix keeps %s", async (_, encode) => {
  const split = { id: "split", check: "regex", pattern: "; then", replace: ".\nThen" };
  const box = project(rules(HOUSE, split), { "a.md": encode("# Café\n\nWe utilize `utilize`; then stop.") });
  expect(await box.copydesk(["check", "--fix", "."])).toEqual({
    code: 0,
    stdout: "",
    stderr: "Made 2 fixes in 1 file.\n",
  });
  expect(readFileSync(join(box.project, "a.md"))).toEqual(encode("# Café\n\nWe use `utilize`.\nThen stop."));
});

test("--fix changes only prose, writes no mask and no footer, and lists what is left", async () => {
  const footer = { id: "footer", check: "append", text: "Bye." };
  const box = project(
    { ...rules(HOUSE, NO_FLATTERY, footer), use: ["secrets"] },
    {
      "a.md": `---\nslug: utilize\n---\n\nUtilize ${KEY}\n\n${FLATTERY}\n`,
      "run.sh": "# We utilize it.\nutilize 'utilize'\n",
      "b.yml": "utilize: true\n",
    },
  );
  chmodSync(join(box.project, "run.sh"), 0o755);
  expect(await places(box, "--fix", ".")).toEqual([1, "a.md:5", "a.md:7"]);
  await box.copydesk(["check", "--fix", "a.md", "b.yml"]);
  expect(box.read("a.md")).toBe(`---\nslug: utilize\n---\n\nUse ${KEY}\n\n${FLATTERY}\n`);
  expect(box.read("run.sh")).toBe("# We use it.\nutilize 'utilize'\n");
  expect(statSync(join(box.project, "run.sh")).mode & 0o777).toBe(0o755);
  expect(box.read("b.yml")).toBe("utilize: true\n");
});

test("a comment suppresses a finding and its fix, but not in a reply, and never a secret", async () => {
  const text = [
    "<!-- copydesk-disable-next-line house -- a product's name -->\n\nUtilize Pro.",
    "Utilize it. <!-- copydesk-disable-line -->",
    "<!-- copydesk-disable-next-line other -->\nUtilize this.",
    `<!-- copydesk-disable-next-line -->\n${KEY}\n`,
  ].join("\n\n");
  const box = project(
    {},
    { "a.md": text, "b.py": "# copydesk-disable-next-line\n# Utilize it.\n# Utilize that.\n" },
  );
  box.setRules({ ...rules(HOUSE), use: ["secrets"] });
  expect(await places(box, ".")).toEqual([1, "a.md:8", "a.md:11", "b.py:3"]);
  expect((await box.check(text)).text).toContain("Use Pro.");
  await box.copydesk(["check", "--fix", "a.md"]);
  expect(box.read("a.md")).toBe(text.replace("Utilize this", "Use this"));
});

test("--diff reports and fixes only the lines that the branch changed", async () => {
  const old = `${BAD}\nClean.\n\n${BAD}`;
  const long = `${BAD}${"A line that stays.\n".repeat(20)}`;
  const box = project(rules(HOUSE), { "a b.md": old, "old.md": long, "crlf.md": old, "gone.md": "Gone." });
  box.git("add", ".");
  box.git("commit", "-qm", "Start");
  box.git("checkout", "-qb", "work");
  box.git("mv", "old.md", "né.md");
  box.git("rm", "-q", "gone.md");
  box.write("né.md", `${long}Utilize that.\n`);
  box.git("commit", "-qam", "Move");
  box.git("checkout", "-q", "main");
  box.write("a b.md", "Rewritten on main.\n");
  box.git("commit", "-qam", "Later");
  box.git("checkout", "-q", "work");
  box.write("a b.md", old.replace("Clean.", "Utilize this."));
  box.write("crlf.md", old.replaceAll("\n", "\r\n"));
  box.write("docs/new.md", BAD);

  expect(await places(box, "--diff", "main")).toEqual([1, "a b.md:3", "né.md:22", "docs/new.md:1"]);
  expect(await places(box, "--diff", "main", "docs")).toEqual([1, "docs/new.md:1"]);
  expect(await places(box, "--diff", "main", "--fix")).toEqual([0]);
  expect(box.read("a b.md")).toBe(old.replace("Clean.", "Use this."));
});

test("--commits holds each message of a range to the rules on commits", async () => {
  const box = project({ use: ["no-attribution"] });
  const credit = "\n\nCo-Authored-By: Claude <noreply@anthropic.com>";
  for (const message of [`Old${credit}`, `New${credit}`, "Clean"])
    box.git("commit", "-qm", message, "--allow-empty");
  const expected = [1, `commit ${box.git("rev-parse", "--short", "HEAD~1").trim()}:3`];
  expect(await places(box, "--commits", "HEAD~2..HEAD")).toEqual(expected);
  expect(await places(box, "--on", "commit", "--diff", "HEAD~2")).toEqual(expected);
});

test.each([
  [["--diff", "nope"], 'no commit that "nope" and HEAD share'],
  [["--diff=--output=x"], "no commit that"],
  [["--commits", "nope..HEAD"], "git failed: bad revision"],
  [["--fix"], "--fix needs files or folders"],
  [["--staged", "--fix"], "cannot be used with"],
  [["--format", "xml"], "Allowed choices are text, github, sarif"],
])("check %j exits with 2 and names the cause", async (args, cause) => {
  const { code, stderr } = await project(rules(HOUSE)).copydesk(["check", ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("annotations name the file from the repository's root, and no text becomes a command", async () => {
  const warns = { id: "w", check: "regex", pattern: "100%", action: "warn" };
  const box = project(rules(HOUSE, warns), { "docs/a,b\n::c.md": "Hi.\nWe utilize 100%.\n" });
  const { code, stdout } = await box.copydesk(["check", "--format", "github", "."], "", { cwd: "docs" });
  const place = "file=docs/a%2Cb%0A%3A%3Ac.md,line=2,endLine=2";
  expect([code, ...stdout.split("\n")]).toEqual([
    1,
    `::error ${place},col=4,endColumn=11,title=Copydesk%3A house::Write "use" for "utilize".`,
    expect.stringMatching(/^::warning .*::.*100%25/),
    "",
  ]);
});

test("SARIF validates against its schema, with findings, without, and with a bad rule", async () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const box = project(
    { ...rules(HOUSE), use: ["secrets", "no-attribution"] },
    { "é 1#.md": `${BAD}${KEY}`, "b.md": "" },
  );
  box.git("commit", "-qm", "A\n\nGenerated with Claude Code", "--allow-empty");
  const run = async (...args: string[]) => {
    const { stdout } = await box.copydesk(["check", "--format", "sarif", ...args]);
    expect(stdout).not.toContain(KEY.slice(-8));
    expect([validate(JSON.parse(stdout)), validate.errors]).toEqual([true, null]);
    return JSON.parse(stdout).runs[0];
  };
  const region = { startLine: 1, startColumn: 4, endLine: 1, endColumn: 11 };
  expect((await run(".", "--commits", "HEAD")).results).toMatchObject([
    {
      ruleId: "house",
      locations: [{ physicalLocation: { artifactLocation: { uri: "%C3%A9%201%23.md" }, region } }],
    },
    { ruleId: "secrets/mask", level: "error" },
    { ruleId: "no-attribution/generated-with" },
  ]);
  expect((await run("b.md")).results).toEqual([]);
  box.write(".claude/copydesk.json", rules({ id: "a", check: "wrods" }));
  expect((await run("b.md", "gone.md")).invocations).toMatchObject([
    { executionSuccessful: false, toolExecutionNotifications: [{ level: "error" }, { level: "error" }] },
  ]);
  expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
});

/** Installs a hook exactly as the manual gives it. */
function installHook(box: Scratch, name: string) {
  const manual = readFileSync(join(DIST, "../docs/ci.md"), "utf8");
  const script = new RegExp(`\`\`\`sh\n(#!/bin/sh\n# \\.git/hooks/${name}\n[^\`]*)`).exec(manual)?.[1] ?? "";
  chmodSync(box.write(`.git/hooks/${name}`, script), 0o755);
  box.setProgram("npx", `shift 2; exec "${process.execPath}" "${join(DIST, "copydesk.js")}" "$@"`);
}

const commit = (box: Scratch, args: string[], env = {}) =>
  execute("git", ["-c", "user.name=T", "-c", "user.email=t@t.test", "commit", ...args], {
    cwd: box.project,
    env: { ...box.env, ...env },
  });

test("the pre-commit hook reads what is staged, and not the working tree", async () => {
  const box = project(rules(HOUSE), { "a.md": BAD });
  installHook(box, "pre-commit");
  box.git("add", ".");
  box.write("a.md", "We use it.\n");
  expect(await commit(box, ["-m", "Add"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("a.md:1:4"),
  });
  box.git("add", ".");
  box.write("a.md", BAD);
  expect((await commit(box, ["-m", "Add"])).code).toBe(0);
  expect((await commit(box, ["-am", "All"])).code).toBe(1);
});

test("the commit-msg hook reads the message without git's comments and diff", async () => {
  const box = project(rules({ ...HOUSE, on: ["commit"] }), { "utilize it": BAD });
  installHook(box, "commit-msg");
  box.git("add", ".");
  expect(await commit(box, ["-m", "Add\n\n#12: we utilize it"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("COMMIT_EDITMSG:3:9"),
  });
  box.git("config", "core.commentChar", ";");
  expect((await commit(box, ["-v", "-e", "-m", "Add it"], { GIT_EDITOR: "true" })).code).toBe(0);
});
