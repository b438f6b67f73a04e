import { expect, test } from "vitest";
import { reviewExample } from "../../../src/engine/review/examples";
import { configOf, CONTEXT } from "../../support/cases";

const files = { "src/app.ts": "a\nb\nc\n" };
const session = [
  { asked: "See https://docs.test/given." },
  { fetched: "https://docs.test/read", output: "More at https://docs.test/linked/." },
  { ran: "gh pr diff 7", output: "+++ b/lib/theirs.py" },
  { ran: "cat src/gone.ts", output: "cat: src/gone.ts: No such file", failed: true },
];
async function messages(input: string, check = "references") {
  const [rule] = configOf({ rules: [{ id: "r", check }] }).rules;
  return (await reviewExample({ input, files, session }, rule, CONTEXT)).findings.map(
    ({ message }) => message,
  );
}

test.each([
  ["The bug at `src/nope.ts:999` is fixed.", 'The file "src/nope.ts" does not exist.'],
  ["It is in src/gone.ts.", 'The file "src/gone.ts" does not exist.'],
  ["See [the parser](src/nope.ts#L3).", "does not exist"],
  ["The logic lives in `nope.py`.", "does not exist"],
  ["See `src/app.ts:4`.", "has only 3 lines, so there is no line 4"],
  ["See `src/app.ts:2-900`, like I said.", "no line 900"],
  ["See `app.ts`, line 90.", "has only 3 lines"],
  ["It is documented at https://docs.test/made-up.", "has not come up"],
])("%j points at nothing", async (reply, why) => {
  expect(await messages(reply)).toEqual([expect.stringContaining(why)]);
});

test.each([
  "See `src/app.ts:3`, and app.ts:1-2.",
  "See https://docs.test/given, [this](https://www.docs.test/read#top) and <https://docs.test/linked>.",
  "Their change is in `lib/theirs.py`.",
  "I'll create `src/new.ts`.",
  "Proposed files:\n\n- `src/a.ts`\n- `src/b.ts`",
  "I deleted `src/old.ts`.",
  'Session A changes file1.ts and b.ts, and logs "I read auth.ts".',
  "There is no `tsconfig.json`.",
  "A test file, such as `app.spec.ts`, is found by name.",
  "It is at `path/to/file.ts`.",
  "It uses Node.js, `res.json` and `console.log`.",
  "Run `node scripts/x.js --help`, then open http://localhost:3000/admin.",
  "```\nat src/nope.ts:9\n```",
])("%j passes", async (reply) => {
  expect(await messages(reply)).toEqual([]);
});

test("a source that does not exist is no citation", async () => {
  expect(await messages("Studies show that tabs are faster (`src/app.ts:2`).", "citation")).toEqual([]);
  for (const source of ["`src/nope.ts:999`", "`src/app.ts:999`", "[notes](src/nope.ts)"])
    expect(await messages(`Studies show that tabs are faster (${source}).`, "citation")).toHaveLength(1);
});
