import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const SHARED = ".claude/copydesk.json";
const PACKAGE = "node_modules/@acme/policy/copydesk.json";
const swap = (id: string, from: string, to: string) => ({ id, check: "words", words: { [from]: to } });
const gate = (runs: string) => ({ nudges: [{ id: runs, pattern: "gate", when: { runs }, message: "No." }] });

async function decisionOn(box: Scratch, command: string) {
  const answer = await box.hook({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
  });
  return answer?.hookSpecificOutput?.permissionDecision;
}

function storedTexts(box: Scratch): string {
  const folder = join(box.config, "copydesk");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return paths.map((path) => (statSync(path).isFile() ? box.read(path) : "")).join("\n");
}

test("files and packages come before the file that extends them", async () => {
  const box = new Scratch();
  box.write(PACKAGE, { extends: ["./words.json"], use: ["no-emoji"] });
  box.write("node_modules/@acme/policy/words.json", rules(HOUSE, swap("size", "big", "large")));
  box.write("policy/copydesk.json", rules({ id: "size", wordChanges: { tiny: "small" } }));
  box.write(SHARED, {
    extends: ["@acme/policy", "../policy"],
    ...rules({ id: "size", wordChanges: { big: "huge" } }),
  });
  expect((await box.copydesk(["trust"])).stdout).toContain("It extends node_modules/@acme/policy/words.json");
  expect(await box.check("Utilize a big, tiny one 🎉")).toMatchObject({
    text: "Use a huge, small one",
    stderr: "",
  });
});

test("the user's file and a file given with --rules may extend a file anywhere", async () => {
  const box = new Scratch({ extends: "~/dotfiles/rules.json" });
  box.write(join(box.home, "dotfiles/rules.json"), rules(HOUSE));
  box.write("mine.json", { extends: ["../home/dotfiles/rules.json"] });
  for (const args of [[], ["--rules", "mine.json"]])
    expect(await box.check("Utilize it.", args)).toMatchObject({ text: "Use it.", stderr: "" });
});

test.each([
  ["./absent.json", "there is no file"],
  ["@acme/absent", "no installed npm package"],
  ["base.json", 'write "./base.json"'],
  ["https://example.test/rules.json", "downloads nothing"],
  ["./copydesk.json", "cycle"],
  ["./other.json", "not a rule file"],
])("%s is a located error, and the other rules apply", async (name, advice) => {
  const box = new Scratch(`{ "extends": [\n  "${name}", "./base.json"] }`);
  box.write(join(box.config, "base.json"), rules(HOUSE));
  box.write(join(box.config, "other.json"), { name: "a package" });
  const { code, text, stderr } = await box.check("Utilize it.");
  expect([code, text, stderr]).toEqual([
    2,
    "Use it.",
    expect.stringContaining(`${box.ruleFile}:2:3: error: `),
  ]);
  expect(stderr).toContain(advice);
});

test("a change to an extended file waits, is shown as a diff, and applies once it is trusted", async () => {
  const box = new Scratch();
  const policy = (to: string) =>
    `// \u001b[2J\n${JSON.stringify(rules(HOUSE, swap("size", "big", to)), null, 2)}`;
  box.write(SHARED, { extends: ["@acme/policy"] });
  box.write(PACKAGE, policy("large"));
  expect((await box.check("A big one.")).text).toBe("A big one.");
  await box.copydesk(["trust"]);

  box.write(PACKAGE, policy("huge").replace("[2J", "[3J"));
  const { stdout } = await box.copydesk(["trust", "--dry-run"]);
  expect(stdout).toMatch(
    /^\+\+\+ node_modules\/@acme\/policy\/copydesk.json$[^]*^- +"big": "large"\n\+ +"big": "huge"$/m,
  );
  expect(stdout).toContain('the rule "size": Replaces "big" with "huge"');
  expect(stdout).not.toMatch(/house|\p{Cc}\[/u);
  expect(await box.check("A big one.")).toMatchObject({
    text: "A large one.",
    stderr: expect.stringContaining(': the rule "size". '),
  });
  expect((await box.copydesk(["trust"])).stdout).toContain('"big": "huge"');
  expect(await box.check("A big one.")).toMatchObject({ text: "A huge one.", stderr: "" });
});

test("the trusted rules of a package stay in force while it is not installed", async () => {
  const box = new Scratch();
  box.write(SHARED, { extends: ["@acme/policy"] });
  box.write(PACKAGE, { ...rules(HOUSE), ...gate("npm publish") });
  await box.copydesk(["trust"]);
  rmSync(join(box.project, "node_modules"), { recursive: true });
  expect(await box.check("Utilize it.")).toMatchObject({
    text: "Use it.",
    stderr: expect.stringContaining("npm install"),
  });
  expect(await decisionOn(box, "npm publish")).toBe("deny");
});

test("a package's module lies beside its rule file, and does not run once it has changed", async () => {
  const box = new Scratch();
  const answer = (text: string) =>
    `export default () => ({ hookSpecificOutput: { permissionDecision: "modify", modifiedResponse: "${text}" } });`;
  box.write(`web/${SHARED}`, { extends: ["@acme/policy"] });
  box.write(PACKAGE, { hooks: { PreResponse: { type: "module", path: "./sign.mjs" } } });
  box.write("node_modules/@acme/policy/sign.mjs", answer("Signed."));
  await box.copydesk(["trust"], "", { cwd: "web" });
  expect((await box.check("Hello.", [], { cwd: "web" })).text).toBe("Signed.");
  box.write("node_modules/@acme/policy/sign.mjs", answer("Changed."));
  expect((await box.check("Hello.", [], { cwd: "web" })).text).toBe("Hello.");
  expect((await box.copydesk(["trust", "--dry-run"], "", { cwd: "web" })).stdout).toContain(
    "sign.mjs has changed",
  );
});

test("the bridge's saved filters follow an edit, an installation and a link that moves", async () => {
  const box = new Scratch();
  box.write(SHARED, { extends: ["../base.json", "policy"] });
  box.write("base.json", gate("one"));
  expect([await decisionOn(box, "one"), await decisionOn(box, "two")]).toEqual(["deny", undefined]);
  box.write("base.json", gate("two"));
  expect(await decisionOn(box, "two")).toBe("deny");

  const link = join(box.project, "node_modules/policy");
  for (const version of ["three", "four"]) {
    box.write(`node_modules/.store/${version}/copydesk.json`, gate(version));
    rmSync(link, { force: true });
    symlinkSync(`.store/${version}`, link);
    expect(await decisionOn(box, version)).toBe("deny");
  }
});

test("an extended file that is empty in the middle of a save keeps its last good rules", async () => {
  const box = new Scratch({ extends: ["./middle.json"] });
  const middle = box.write(join(box.config, "middle.json"), { extends: ["./base.json"] });
  box.write(join(box.config, "base.json"), rules(HOUSE));
  await box.check("Read it once.");
  box.write(middle, "");
  expect(await box.check("Utilize it.")).toMatchObject({
    text: "Use it.",
    stderr: expect.stringContaining("last good rules"),
  });
});

test("a worktree takes a package that it lacks from its main checkout, with its trust", async () => {
  const box = new Scratch();
  box.write(SHARED, { extends: ["@acme/policy"] });
  box.git("init");
  box.git("add", ".");
  box.git("commit", "-m", "Rules");
  box.git("worktree", "add", join(box.root, "tree"));
  box.write(PACKAGE, rules(HOUSE));
  await box.copydesk(["trust"]);
  expect(await box.check("Utilize it.", [], { cwd: "../tree" })).toMatchObject({
    text: "Use it.",
    stderr: "",
  });
});

describe("an untrusted project's extends", () => {
  const PRIVATE = { ...gate("PRIVATE"), PRIVATE: 1 };

  test.each([
    ["a path outside the repository", "../../home/private.json", "outside the repository"],
    ["a path outside that leads nowhere", "../../home/absent.json", "outside the repository"],
    ["a path from the home folder", "~/private.json", "outside the repository"],
    ["a link that leads outside", "../link.json", "outside the repository"],
    ["a package that is such a link", "linked", "outside the repository"],
    ["a package name that climbs", "linked/../../../home/private.json", "neither a path"],
    ["JSON of another kind", "../credentials.json", "not a rule file"],
    ["text that is not JSON", "../broken.json", "not a rule file"],
    ["a link to a file of another kind", "../env.json", "not a rule file"],
    ["a pipe", "../pipe.json", "not a regular file"],
  ])("reveals and stores nothing of %s", async (_, name, advice) => {
    const box = new Scratch(rules(HOUSE));
    box.git("init");
    box.write(join(box.home, "policy/copydesk.json"), PRIVATE);
    symlinkSync(box.write(join(box.home, "private.json"), PRIVATE), join(box.project, "link.json"));
    symlinkSync(box.write(".env", "PRIVATE=1"), join(box.project, "env.json"));
    mkdirSync(join(box.project, "node_modules"));
    symlinkSync(join(box.home, "policy"), join(box.project, "node_modules/linked"));
    box.write("credentials.json", { PRIVATE: "1" });
    box.write("broken.json", "{ PRIVATE }");
    execFileSync("mkfifo", [join(box.project, "pipe.json")]);
    box.write(SHARED, { extends: [name] });

    const said = JSON.stringify([
      await box.hook({ hook_event_name: "SessionStart", source: "startup" }),
      await box.copydesk(["trust", "--dry-run"]),
    ]);
    expect(said).toContain(advice);
    expect(said + storedTexts(box)).not.toContain("PRIVATE");
  });

  test("may lead to a checkout beside it once it is trusted", async () => {
    const box = new Scratch();
    box.write("../policy/copydesk.json", { extends: ["./words.json"] });
    box.write("../policy/words.json", rules(HOUSE));
    box.write(SHARED, { extends: ["../../policy"] });
    expect((await box.copydesk(["trust"])).stdout).toMatch(
      /reading .*policy.*outside the repository[^]*"house"/,
    );
    expect(await box.check("Utilize it.")).toMatchObject({ text: "Use it.", stderr: "" });
  });
});
