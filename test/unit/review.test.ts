import fc from "fast-check";
import { expect, test } from "vitest";
import { PACK_NAMES } from "../../src/config/packs";
import { toReport } from "../../src/engine/review/report";
import { review } from "../../src/engine/review/review";
import { configOf, CONTEXT, reviewer } from "../support/cases";
import { KEY } from "../support/fake-secrets";
import { CODENAME, HOUSE, KEYS, NO_FLATTERY } from "../support/rules";

const swap = (words: object) => ({ check: "words", words });

test("other rules judge the fixed text, and findings point into the original", async () => {
  const input = "We delve into it and utilize a cache.";
  const { decision, findings } = await reviewer(HOUSE, swap(["use a cache"]))(input);
  expect(decision).toBe("deny");
  expect(findings.map(({ start, end, action }) => [input.slice(start, end), action])).toEqual([
    ["delve into", "fix"],
    ["utilize a cache", "redraft"],
    ["utilize", "fix"],
  ]);
});

test("a fix can clear what another rule would have denied", async () => {
  expect((await reviewer(swap(["utilize"]), HOUSE)("We utilize it.")).decision).toBe("modify");
});

test("fixes chain across rules", async () => {
  expect((await reviewer(swap({ big: "large" }), swap({ huge: "big" }))("A huge one.")).text).toBe(
    "A large one.",
  );
});

test.each([
  ["undo each other", [swap({ grey: "gray" }), swap({ gray: "grey" })]],
  ["grow without end", [{ check: "regex", pattern: "g(r+)(e+)y", replace: "g$1$1$2$2y" }]],
])("fixes that %s are named and set aside, and the others apply", async (_, rules) => {
  const { text, findings } = await reviewer(...rules, HOUSE)("We utilize grey.");
  expect(text).toMatch(/^We use gr[ae]y\.$/);
  expect(findings[0]).toMatchObject({ action: "warn", message: expect.stringContaining("keeps matching") });
});

test("a secret is masked before another fix can disguise it", async () => {
  const dashes = { check: "regex", pattern: "-", replace: " ", scope: "all" };
  expect((await reviewer(dashes, KEYS)(`a-b ${KEY}`)).text).toBe("a b [REDACTED]");
});

test("a redraft's reason quotes the findings", async () => {
  const { reason } = toReport(await reviewer(NO_FLATTERY)("You're absolutely right."));
  expect(reason).toBe(`Rule "no-flattery": Avoid "You're absolutely right". Start with the fact.`);
});

test("a block beats a redraft, and nothing in its report quotes the finding", async () => {
  const report = toReport(
    await reviewer(NO_FLATTERY, CODENAME, swap(["heron"]))("You're absolutely right: Project Heron."),
  );
  expect(report).toMatchObject({
    decision: "deny",
    text: "",
    reason: 'Copydesk withheld this text under the rule "codename".',
  });
  expect(JSON.stringify(report)).not.toMatch(/heron/i);
});

test.each(["redraft", "warn", "block"])("no message quotes a secret whose action is %s", async (action) => {
  const { findings, reason } = toReport(
    await reviewer({ ...KEYS, action }, { check: "regex", pattern: "Use .*" })(`Use ${KEY}`),
  );
  expect(findings).toHaveLength(2);
  expect(JSON.stringify([findings, reason])).not.toContain(KEY.slice(13, 30));
});

test("a warning delivers the text as it is", async () => {
  expect(await reviewer({ ...HOUSE, action: "warn" })("We utilize it.")).toMatchObject({
    decision: "allow",
    findings: [{ rule: "house", start: 3, end: 10, action: "warn" }],
  });
});

test.each([
  ["allow", "modify"],
  ["block", "deny"],
])("a regex that hangs is named, and follows onError: %s", async (onError, decision) => {
  const slow = { id: "slow", check: "regex", pattern: "(a+)+$", onError };
  const verdict = await reviewer(slow, HOUSE)(`${"a".repeat(50)}! We utilize it.`);
  expect(verdict).toMatchObject({ decision, text: expect.stringContaining("We use it.") });
  expect(verdict.findings[0]).toMatchObject({
    rule: "slow",
    message: expect.stringContaining("did not finish"),
  });
});

test("secrets are masked in Markdown that the parser cannot get through", async () => {
  const { text, findings } = await reviewer(HOUSE, KEYS)(`${KEY} ${"[a](".repeat(100_000)}`);
  expect(text).toMatch(/^\[REDACTED\] /);
  expect(findings.filter(({ action }) => action === "block")).toEqual([]);
});

test.each(["-", "*", "_", "`", '"', "a.", "<", "1 ", "@", "\\", "password=", "eyJ-", "+1 "])(
  "a long run of %j fails no rule",
  async (unit) => {
    const { rules } = configOf({ use: PACK_NAMES });
    const { findings } = await review(`x ${unit.repeat(3000)} y`, rules, CONTEXT);
    expect(findings.filter(({ isFailure }) => isFailure)).toEqual([]);
  },
);

test("control characters in a finding do not reach the terminal", async () => {
  const { findings } = await reviewer({ check: "regex", pattern: "a.+" })("a\u001b]0;x\u0007");
  expect(findings[0]?.message).toBe('Avoid "a\ufffd]0;x\ufffd".');
});

const markdown = (...words: string[]) =>
  fc
    .array(
      fc.constantFrom(
        ...words,
        " ",
        " ",
        " ",
        "\n",
        "\n\n",
        "\r\n",
        "**",
        "_",
        "`",
        "```",
        '"',
        "- ",
        "> ",
        "# ",
        "[",
        "](x)",
        "|",
        ".",
        ",",
        "é",
        "👍",
      ),
      { maxLength: 40 },
    )
    .map((parts) => parts.join(""));
const everything = () =>
  reviewer(HOUSE, KEYS, swap({ basically: "", huge: "enormous" }), {
    check: "regex",
    pattern: " *— *",
    replace: ", ",
  });

test("fixing twice equals fixing once, and no rule fails", async () => {
  const check = everything();
  const property = fc.asyncProperty(
    markdown("utilize", "delve", "into", "Basically", "a", "huge", "—", ` ${KEY} `),
    async (text) => {
      const once = await check(text);
      expect(once.findings.filter(({ isFailure }) => isFailure)).toEqual([]);
      expect(once.text).not.toContain(KEY);
      expect((await check(once.text)).text).toBe(once.text);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("clean text passes byte for byte", async () => {
  const check = everything();
  const property = fc.asyncProperty(markdown("We", "use", "it", "\t", "\0", "\ud83d"), async (text) => {
    expect(await check(text)).toMatchObject({ decision: "allow", text });
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});
