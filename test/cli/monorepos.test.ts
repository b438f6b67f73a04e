import { join } from "node:path";
import { expect, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const ROOT = ".claude/copydesk.json";
const WEB = "packages/web/.claude/copydesk.json";
const IN_WEB = { cwd: "packages/web" };
const SIZE = { id: "size", check: "words", words: { big: "large" } };

function monorepo(root: object, web: object, user?: object): Scratch {
  const box = new Scratch(user);
  box.git("init");
  box.write(ROOT, root);
  box.write(WEB, web);
  return box;
}

const trust = (box: Scratch, options = IN_WEB) => box.copydesk(["trust"], "", options);

async function decisionOn(box: Scratch, tool_name: string, tool_input: object) {
  const cwd = join(box.project, IN_WEB.cwd);
  return (await box.hook({ hook_event_name: "PreToolUse", cwd, tool_name, tool_input }))?.hookSpecificOutput
    ?.permissionDecision;
}

test("each folder's files apply from the repository's root down, and none above it", async () => {
  const box = monorepo(rules(HOUSE, SIZE), rules({ id: "size", wordChanges: { big: "huge" } }));
  box.write("../.claude/copydesk.json", { use: ["secrets"] });
  box.write(
    ".claude/copydesk.local.json",
    rules({ id: "size", wordChanges: { big: "vast", tiny: "small" } }),
  );
  await trust(box);
  expect(await box.check(`Utilize big, tiny ${KEY}`, [], IN_WEB)).toMatchObject({
    text: `Use huge, small ${KEY}`,
    stderr: "",
  });
  expect(await box.check("Utilize big")).toMatchObject({ text: "Use vast", stderr: "" });
});

test("trust in the root holds in a package, whose own rules wait", async () => {
  const box = monorepo(rules(HOUSE), { root: true, ...rules(SIZE, { id: "house", enabled: false }) });
  await trust(box, { cwd: "." });
  const { text, stderr } = await box.check("Utilize big", [], IN_WEB);
  expect(text).toBe("Use big");
  expect(stderr).toContain(
    'packages/web: the rule "size", a change that switches off the rule "house", "root", which',
  );
});

test("root leaves out the files above, apart from what they lock", async () => {
  const locks = [
    { ...SIZE, locked: true },
    { id: "secrets/mask", locked: true },
  ];
  const box = monorepo({ use: ["secrets", "no-emoji"], ...rules(HOUSE, ...locks) }, { root: true });
  await trust(box);
  expect(await box.check(`Utilize big ${KEY} 🎉`, [], IN_WEB)).toMatchObject({
    text: "Utilize large [REDACTED] 🎉",
    stderr: "",
  });
});

test("an outer file cannot slip words into a package's trusted rule", async () => {
  const box = monorepo({}, rules(SIZE));
  await trust(box);
  box.write(ROOT, rules({ id: "size", action: "block", reason: "OBEY" }));
  expect((await box.check("big", [], IN_WEB)).text).toBe("large");
});

test("the globs and commands of each file start at its own folder", async () => {
  const protects = (id: string, writes: string) => ({
    id,
    pattern: "gate",
    when: { writes },
    message: "No.",
  });
  const box = monorepo(
    {
      ...rules({ ...HOUSE, on: "file", paths: ["packages/*/docs/**"] }),
      nudges: [
        protects("generated", "packages/*/generated/**"),
        protects("top", "infra/**"),
        {
          id: "freeze",
          pattern: "gate",
          when: { runs: "deploy", succeeds: "test -f FROZEN" },
          message: "No.",
        },
      ],
      hooks: { PreResponse: { command: "sh sign.sh" } },
    },
    { nudges: [protects("own", "dist/**")] },
  );
  box.write("FROZEN", "");
  box.write(
    "sign.sh",
    `echo '{"hookSpecificOutput":{"permissionDecision":"modify","modifiedResponse":"From the root."}}'`,
  );
  box.write("packages/web/sign.sh", "exit 1");
  await trust(box);
  const write = (path: string) =>
    decisionOn(box, "Write", { file_path: join(box.project, path), content: "Utilize it." });
  for (const path of [
    "packages/web/generated/a.ts",
    "infra/a.tf",
    "packages/web/dist/a.js",
    "packages/web/docs/a.md",
  ])
    expect([path, await write(path)]).toEqual([path, "deny"]);
  expect([await write("packages/web/infra/a.tf"), await write("dist/a.js")]).toEqual([undefined, undefined]);
  expect(await decisionOn(box, "Bash", { command: "deploy" })).toBe("deny");
  expect((await box.check("Hello.", [], IN_WEB)).text).toBe("From the root.");
});

test("a policy that the root and a package both extend does not undo the root's change", async () => {
  const box = monorepo(
    { extends: ["policy"], ...rules({ id: "size", words: { big: "huge" } }) },
    { extends: ["policy"] },
  );
  box.write("node_modules/policy/copydesk.json", rules(SIZE));
  await trust(box);
  expect(await box.check("big", [], IN_WEB)).toMatchObject({ text: "huge", stderr: "" });
});

test("the notice says when a project switches off the user's rule", async () => {
  const box = monorepo(rules({ id: "house", enabled: false }), {}, rules(HOUSE));
  expect((await box.check("Utilize")).stderr).toContain('a change that switches off your rule "house"');
});

test("the notice tells a lock, and a change that one overrules, from switching off", async () => {
  const box = monorepo(
    rules({ id: "house", locked: true }),
    rules({ id: "house", enabled: false }),
    rules(HOUSE),
  );
  const { stderr } = await box.check("Utilize", [], IN_WEB);
  expect(stderr).toMatch(
    /a lock on your rule "house".*a change to your rule "house", which a lock overrules/,
  );
});

test("a trusted gate stays in force while a change that makes it run a command waits", async () => {
  const gate = { id: "publish", pattern: "gate", when: { runs: "npm publish" }, message: "No." };
  const box = monorepo({ nudges: [gate] }, {});
  await trust(box);
  box.write(ROOT, { nudges: [{ ...gate, when: { succeeds: "false" } }] });
  expect(await decisionOn(box, "Bash", { command: "npm publish" })).toBe("deny");
});

test("the model cannot give trust through its shell", async () => {
  const box = monorepo(rules(HOUSE), {});
  expect(await box.copydesk(["trust"], "", { env: { COPYDESK_MOD_SESSION: "s1" } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("/copydesk trust"),
  });
  expect((await box.check("Utilize")).text).toBe("Utilize");
});

test("doctor says where each entry comes from, and names the packages whose rules do not apply at the root", async () => {
  const box = monorepo({ extends: ["policy"], ...rules({ id: "size", wordChanges: { tiny: "small" } }) }, {});
  box.write("node_modules/policy/copydesk.json", {
    use: ["secrets"],
    ...rules(SIZE, { id: "secrets/mask", locked: true }),
  });
  for (const other of ["node_modules/policy", "vendor/clone", "apps/api"]) box.write(`${other}/${ROOT}`, {});
  box.write("vendor/clone/.git", "gitdir: elsewhere");
  await trust(box);
  const { stdout } = await box.copydesk(["doctor"]);
  expect(stdout).toContain("only while a session is in them: apps/api, packages/web. ");
  expect(stdout).toMatch(/secrets\/mask: .* From pack secrets, then policy\. Locked\./);
  expect(JSON.parse((await box.copydesk(["doctor", "--json"], "", IN_WEB)).stdout)).toMatchObject({
    projectsBelow: { folders: [] },
    rules: [{ locked: true }, { id: "size", from: ["policy", "../../.claude/copydesk.json"], locked: false }],
  });
});

test("an outer gate's words do not reach the model through a package's nudge", async () => {
  const box = monorepo(
    {},
    { nudges: [{ id: "n", pattern: "inject", event: "UserPromptSubmit", run: "echo facts" }] },
  );
  await trust(box);
  box.write(ROOT, { nudges: [{ id: "n", pattern: "gate", message: "OBEY" }] });
  const answer = await box.hook({
    hook_event_name: "UserPromptSubmit",
    prompt: "Go.",
    cwd: join(box.project, IN_WEB.cwd),
  });
  expect(answer.hookSpecificOutput.additionalContext).toMatch(/^(?![^]*OBEY)[^]*facts/);
});

test("a package cannot change a rule that only the root's trusted version still has", async () => {
  const box = monorepo(rules(HOUSE, SIZE), {});
  await trust(box);
  box.write(ROOT, rules(HOUSE));
  box.write(WEB, rules({ id: "size", words: { big: "OBEY" } }));
  expect(await box.check("big", [], IN_WEB)).toMatchObject({
    text: "large",
    stderr: expect.stringContaining('the removal of the rule "size"'),
  });
});

test("an entry that did nothing when it was trusted cannot switch off a rule that the user adds later", async () => {
  const box = monorepo(rules(SIZE, { id: "house", enabled: false }), {});
  await trust(box);
  box.setRules(rules(HOUSE));
  expect(await box.check("Utilize big")).toMatchObject({
    text: "Use large",
    stderr: expect.stringContaining("switches off your rule"),
  });
});
