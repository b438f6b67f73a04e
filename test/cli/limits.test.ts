import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const MB = 1024 * 1024;
const heapOf = (megabytes: number) => ({ env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });

test.each([
  [["check", "huge"], "huge is larger than the limit of 10 MB"],
  [["tokens", "huge"], "huge is larger than the limit of 10 MB"],
  [["check", "--rules", "huge", "small"], "huge is larger than the limit of 2 MB"],
  [["import", "huge"], "huge is larger than the limit of 2 MB"],
  [["check", "--rules", "deep", "small"], "deeper than the limit of 64 levels"],
])("%j is refused with a small heap, and the limit is named", async (args, message) => {
  const box = new Scratch(rules(HOUSE));
  truncateSync(box.write("huge", ""), 20_000 * MB); // Sparse: it takes no room, and could never be read in time.
  box.write("deep", "[".repeat(MB));
  box.write("small", "Hi.");
  expect(await box.copydesk(args, "", heapOf(48))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ["an event", { response_text: "a".repeat(33 * MB) }, {}, "limit of 32 MB"],
  ["a text in an event", { response_text: "a".repeat(11 * MB) }, {}, "limit of 10 MB"],
  [
    "a handler's output",
    { response_text: "Hi." },
    { hooks: { PreResponse: { command: "yes" } } },
    "limit of 10 MB",
  ],
])("%s past its limit is named, with a small heap", async (_, event, more, message) => {
  const box = new Scratch({ ...rules(HOUSE), ...more });
  const input = JSON.stringify({ hook_event_name: "PreResponse", cwd: box.project, ...event });
  expect(await box.copydesk(["hook"], input, heapOf(64))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(message),
  });
});

test.each(["[a](", "![a]((b)", "a_ b* ", "<a <!-- ", "> ", "- ", "[", "``` ` `` "])(
  "300 KB of %j is read, and the prose after it is fixed",
  async (unit) => {
    const box = new Scratch(rules(HOUSE));
    const { findings, text } = await box.check(
      `x\n\n${"".padEnd(300_000, unit)}\n\nWe utilize it.`,
      [],
      heapOf(256),
    );
    expect([findings.length, text.slice(-10)]).toEqual([1, "We use it."]);
  },
);

test("code stays code throughout a paragraph so long that it is read in parts", async () => {
  const box = new Scratch(rules(HOUSE));
  const sentence = (word: string) =>
    `We ${word} \`a. utilize b\` and [the **docs**](http://x.test/utilize) too. `;
  expect((await box.check(sentence("utilize").repeat(1000))).text === sentence("use").repeat(1000)).toBe(
    true,
  );
});

test("a rule with too many findings fails by name, and the others still apply", async () => {
  const box = new Scratch(rules(HOUSE, { id: "all", check: "regex", pattern: "x", action: "warn" }));
  const { findings, text } = await box.check(`Utilize ${"x ".repeat(200_001)}`);
  expect([findings[0].message, text.slice(0, 5)]).toEqual([
    expect.stringContaining("limit of 200000"),
    "Use x",
  ]);
});

test.each([
  ["links", "[資料](utilize~1)、".repeat(100)],
  ["code", `\`${"run[i](event);".repeat(70)} utilize\``],
])("a long run of %s with no spaces is left whole", async (_, run) => {
  const box = new Scratch(rules(HOUSE));
  expect((await box.check(`${run} We utilize \`it\`.`)).text).toBe(`${run} We use \`it\`.`);
});
