import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { ADAPTERS } from "../../src/agents";
import { annotationOf, suggestedText } from "../../src/assist/assist";
import { ModuleRunner } from "../../src/runtime/processes/module";
import { loadRuleText, RuleStore } from "../../src/runtime/rules/rule-store";
import { addOwnWord } from "../../src/runtime/typing/own-words";
import { loadDictionary, TypingSources } from "../../src/runtime/typing/sources";
import { TypingHelp } from "../../src/runtime/typing/typing-help";
import { Scratch } from "../support/scratch";

// Typing help that draws on a project's files, the history and the rule files.

const dictionary = loadDictionary(DIST);

function helpIn(box: Scratch, options: object) {
  const sources = Object.assign(new TypingSources(box.config, ADAPTERS), { dictionary: () => dictionary });
  const typingHelp = new TypingHelp(sources, new ModuleRunner());
  const place = { loaded: loadRuleText("", "{}"), cwd: box.project, options };
  const log = (cause: unknown) => expect.fail(String(cause));
  const assist = (input: string, more = {}) =>
    typingHelp.assist(place, {
      input,
      cursor: input.length,
      buffer: "",
      caller: { cwd: box.project },
      log,
      ...more,
    });
  return {
    assist,
    suggest: async (input: string) => suggestedText(await assist(input), input),
    complete: async (token: string) => (await typingHelp.complete(place, token)).map(({ text }) => text),
  };
}

test("the project's names and the user's earlier words are no typos, but their slips are", async () => {
  const input = "check the servr, the formatr, the reciever and the shedule in teh app";
  expect(await helpIn(new Scratch(), { spelling: true }).suggest(input)).toBe(
    "check the server, the formatter, the receiver and the schedule in the app",
  );
  const box = new Scratch();
  box.write("packages/servr/index.js", "// teh end");
  box.write("go.mod", "require example.test/formatr v1.0.0");
  box.write("src/mail.py", "class MailReciever: pass");
  box.setHistory("is shedule up?", "fix teh bug");
  expect(await helpIn(box, { spelling: true }).suggest(input)).toBe(input.replace("teh", "the"));
});

test("a suggestion from the history says so, and never replaces a finished prompt", async () => {
  const box = new Scratch();
  box.setHistory(
    "please run the tests and then deploy",
    "Fix the build. Then push it",
    "the password is swordfish",
    "the password is swordfish",
    `Review this log:\n${"a line\n".repeat(50)}`,
    "compare [Image #1]with the old one",
  );
  const { assist, suggest } = helpIn(box, { history: true, predict: true });
  expect(annotationOf(await assist("please ru"))).toBe("From your history");
  expect(annotationOf(await assist("tests deplo"))).toBe("From your history");
  for (const finished of ["run the tests", "run tests", "deploy tests", "Fix the build.", "the password is "])
    expect(await suggest(finished), finished).toBeUndefined();
  expect(await suggest("Review th"), "no more than can be seen").toBe("Review this log:");
  expect(await suggest("compare w")).toBe("compare with the old one");
});

test("a mention is completed from anywhere in a name, in any case, with quotes around spaces", async () => {
  const box = new Scratch();
  for (const path of ["src/useLogin.ts", "src/auth/login.ts", "docs/Release Notes.md", "out/login.js"])
    box.write(path, "");
  box.write(".gitignore", "out/\n");
  const { complete, suggest } = helpIn(box, { complete: true });
  expect(await complete("@LOGIN")).toEqual(["@src/auth/login.ts", "@src/useLogin.ts"]);
  expect(await complete("@notes")).toEqual(['@"docs/Release Notes.md"']);
  expect(await complete('@"release no')).toEqual(['@"docs/Release Notes.md"']);
  expect(await complete("@src/")).toEqual(expect.arrayContaining(["@src/auth/", "@src/useLogin.ts"]));
  expect(await suggest("see @src/use")).toBe("see @src/useLogin.ts");
  expect(await suggest("see @uselog")).toBe("see @src/useLogin.ts");
  expect(await suggest("see @src/useLogin.ts")).toBeUndefined();
});

test("a mention is counted as Claude Code sends it, and the meter says what is left out", async () => {
  const box = new Scratch();
  const lines = (count: number, width: number) =>
    `${"some words ".repeat(30).slice(0, width)}\n`.repeat(count);
  const files = {
    "whole.txt": lines(2000, 40),
    "long.txt": lines(6000, 40),
    "wide.txt": lines(1000, 200),
    "huge.txt": lines(9000, 40),
    "shot.png": "x",
    "src/a.ts": "",
  };
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  const { assist } = helpIn(box, { tokens: true });
  const input =
    "@whole.txt @long.txt @wide.txt @huge.txt @huge.txt#L1-2 @whole.txt#L1-2 @shot.png @src @missing.ts one two";
  const { meter } = await assist(input, { pasted: [{ start: input.indexOf("one"), end: input.length }] });
  const [pasted, whole, ...others] = meter?.parts.map(({ label }) => label) ?? [];
  expect([pasted, whole]).toEqual([
    expect.stringMatching(/^~\d tokens$/),
    expect.stringMatching(/^~[\d.]+k tokens$/),
  ]);
  expect(others).toEqual([
    `${whole}, only its first 2,000 lines`,
    ...Array(3).fill("too large, so not attached"),
    expect.stringMatching(/^~\d\d tokens$/),
    "not text, so not counted",
    expect.stringMatching(/^~\d tokens, only the names in it$/),
  ]);
  expect(annotationOf(await assist("see @huge.txt [Image #1] [Pasted text #2 +249 lines]"))).toBe(
    "~4k tokens · @huge.txt: too large, so not attached · pasted text is a rough guess from its lines · images are not counted",
  );
});

test("a word is added to the user's file once, and the words of all layers add up", async () => {
  const box = new Scratch('\ufeff{\r\n  // Mine.\r\n  "assist": { "spelling": true }\r\n}\r\n');
  for (const word of ["servr", "servr", "kanso"]) await addOwnWord(box.config, word);
  expect(box.read(box.ruleFile)).toContain(
    '// Mine.\r\n  "assist": { "spelling": true, "words": ["servr", "kanso"] }',
  );
  box.write(".claude/copydesk.json", { assist: { words: ["formatr"] } });
  expect((await box.copydesk(["trust"])).code).toBe(0);
  const { config } = await new RuleStore(box.config).load(box.project);
  expect(config.assist).toEqual({ spelling: true, words: ["servr", "kanso", "formatr"] });
});

test.each(['{ "assist": ', "[]", '{ "assist": true }'])(
  "no word is added to the broken file %s",
  async (text) => {
    const box = new Scratch(text);
    await expect(addOwnWord(box.config, "servr")).rejects.toThrow(/Cannot add "servr".*has an error/);
    expect(box.read(box.ruleFile)).toBe(text);
  },
);
