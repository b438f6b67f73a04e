import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { PACK_NAMES } from "../../src/config/packs";
import { FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

test("prints the text as delivered, and located findings on stderr", async () => {
  const box = new Scratch(rules(HOUSE));
  box.write("a.md", "Hi.\r\n\r\nWe utilize it.");
  expect(await box.copydesk(["check", "a.md"])).toEqual({
    code: 0,
    stdout: "Hi.\r\n\r\nWe use it.",
    stderr: 'a.md:3:4: fix: Write "use" for "utilize". [house]\n',
  });
});

test("a denied text exits with 1 and is not printed", async () => {
  const box = new Scratch(rules(NO_FLATTERY));
  expect(await box.copydesk(["check"], FLATTERY)).toMatchObject({ code: 1, stdout: "" });
  expect(await box.check(FLATTERY)).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining("Start with the fact."),
    findings: [{ rule: "no-flattery", start: 0, end: 23 }],
  });
});

test("a bad rule exits with 2, and the other rules still apply", async () => {
  const box = new Scratch(rules({ id: "a", check: "wrods" }, HOUSE));
  expect(await box.check("We utilize it.")).toMatchObject({
    code: 2,
    text: "We use it.",
    stderr: `${box.ruleFile}:6:16: error: Unknown check "wrods". Did you mean "words"?\n`,
  });
});

test("--rules stands alone and writes nothing; --on chooses the rules", async () => {
  const box = new Scratch(rules(NO_FLATTERY));
  const args = ["--rules", box.write("r.json", rules({ ...HOUSE, on: ["display"] }))];
  expect((await box.check(`${FLATTERY} Utilize it.`, args)).decision).toBe("allow");
  expect((await box.check("Utilize it.", [...args, "--on", "display"])).text).toBe("Use it.");
  expect(readdirSync(box.config)).toEqual(["copydesk.json"]);
});

test.each([
  ["UTF-8 with a mark", (text: string) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 LE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16 BE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("reads rules and text in %s", async (_, encode) => {
  const box = new Scratch(encode(JSON.stringify(rules(HOUSE))));
  expect((await box.copydesk(["check"], encode("Café: utilize it."))).stdout).toBe("Café: use it.");
});

test("a rule file in UTF-16 with no mark is refused with the cause", async () => {
  const box = new Scratch(Buffer.from(JSON.stringify(rules(HOUSE)), "utf16le"));
  expect(await box.copydesk(["check"], "Hi.")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Save the file as UTF-8"),
  });
});

test.each<[string[], string | Buffer, string]>([
  [["check", "missing.md"], "", "Cannot read missing.md: there is no such file."],
  [["check", "."], "", "it is a folder"],
  [["check", "--rules", "missing.json"], "", "Cannot read missing.json"],
  [["check", "--on", "screen"], "", "Allowed choices are response"],
  [["check", "--now", "soon"], "", "Write a time such as"],
  [["check"], Buffer.from("ok\ncaf\xe9", "latin1"), "not UTF-8 or UTF-16 text (see line 2)"],
  [["check"], "a".repeat(11 << 20), "limit of 10 MB"],
  [["chek"], "", "Did you mean check?"],
  [["tokens", "--model", "gpt-4"], "", "not a Claude model"],
  [["trust"], "", "There is no .claude/copydesk.json"],
])("%j exits with 2 and names the cause, case %#", async (args, input, cause) => {
  expect(await new Scratch(rules(HOUSE)).copydesk(args, input)).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("init writes rules that work, and never writes over a file", async () => {
  const box = new Scratch();
  await box.copydesk(["init"]);
  expect(await box.check("We utilize it.")).toMatchObject({ code: 0, text: "We use it." });
  box.setRules("mine");
  expect((await box.copydesk(["init"])).stdout).toContain("already exists");
  expect(box.read(box.ruleFile)).toBe("mine");
});

test("tokens counts special tokens and unbroken text, and fewer for older models", async () => {
  const box = new Scratch();
  const count = async (text: string, ...args: string[]) =>
    JSON.parse((await box.copydesk(["tokens", "--json", ...args], text)).stdout).tokens;
  const text = `<|endoftext|> ${"語".repeat(40_000)}`;
  expect(await count("")).toBe(0);
  expect(await count(text)).toBeGreaterThan(20_000);
  expect(await count(STARTER_TEXT, "--model", "claude-sonnet-4-5")).toBeLessThan(await count(STARTER_TEXT));
  expect((await box.copydesk(["tokens"], "Hello there, world.")).stdout).toMatch(/^~\d+ tokens\n$/);
});

const STARTER_TEXT = "Explain how the parser handles nested lists, then write tests for it. ".repeat(5);

test("the library gives the same answer as the command", async () => {
  const box = new Scratch(rules(HOUSE, NO_FLATTERY));
  const script =
    'require("copydesk").createCopydesk().check(process.argv[1]).then((r) => console.log(JSON.stringify(r)))';
  const text = `${FLATTERY} We utilize it.`;
  const fromLibrary = execFileSync(process.execPath, ["-e", script, text], {
    cwd: ROOT,
    env: box.env,
    encoding: "utf8",
  });
  expect(fromLibrary).toBe((await box.copydesk(["check", "--json"], text)).stdout);
});

test("--strict lists every file's findings, fixes and warnings too, and exits with 1", async () => {
  const box = new Scratch(rules({ ...HOUSE, on: ["file"] }, { ...NO_FLATTERY, action: "warn" }));
  const files = { "a.md": "Hi.\nUtilize it.", "b.md": "Clean.", "c.ts": `// Utilize. ${FLATTERY}` };
  for (const [name, text] of Object.entries(files)) box.write(name, text);
  expect(await box.copydesk(["check", "--strict", ...Object.keys(files)])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^a\.md:2:1: fix: .*\nc\.ts:1:13: warn: .*\n$/),
  });
  expect(await box.copydesk(["check", "--strict", "b.md"])).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(await box.copydesk(["check", "--strict", "gone.md", "a.md"])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("a.md:2:1"),
  });
});

test("test runs the examples of rules and of every pack", async () => {
  const box = new Scratch({ use: PACK_NAMES });
  expect(await box.copydesk(["test"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\d\d passed, 0 failed\n$/),
  });
  box.setRules(
    rules({
      ...HOUSE,
      examples: [
        { input: "Utilize it.", output: "Use it." },
        { input: "Fine.", decision: "deny" },
      ],
    }),
  );
  expect(await box.copydesk(["test"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAIL house: "Fine\."[^]*1 passed, 1 failed/),
  });
});
