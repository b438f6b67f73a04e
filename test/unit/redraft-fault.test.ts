import { expect, test } from "vitest";
import { redraftFault } from "../../src/engine/review/redraft-fault";

const DRAFT = {
  kept: ["deploy --dry-run", "30"],
  untouchedWords: 10,
  opening: "Great question! Run",
  mayBeEmpty: false,
};

test.each([
  ["Run `deploy --dry-run`, then wait 30 s.", undefined],
  ["Wait 30 s after `deploy\n--dry-run`.", undefined],
  ["Run `deploy`, then wait 30 s.", '"deploy --dry-run"'],
  ["Run `deploy --dry-run`, then wait 300 s.", '"30"'],
  ["Understood, I'll start with the fact.", "spoke of the task"],
  ["Let me check first.", "spoke of the task"],
  ["Here's the revised text: run `deploy --dry-run`, wait 30 s.", "spoke of the task"],
  ["I'm sorry, but I can't help with that.", "spoke of the task"],
  ["Run `deploy --dry-run`, wait 30 s, and", "before its end"],
  ["Wait 30 s.\n\n```\ndeploy --dry-run", "before its end"],
  [" \n", "empty"],
])("%j: %s", (redraft, fault) => {
  expect(redraftFault(redraft, DRAFT)).toEqual(fault && expect.stringContaining(fault));
});

test("an opening that the draft had too is no fault, and a closing remark may go", () => {
  const draft = { ...DRAFT, kept: [], opening: "Let me check the log, honestly.", mayBeEmpty: true };
  expect([redraftFault("Let me check the log.", draft), redraftFault("", draft)]).toEqual([
    undefined,
    undefined,
  ]);
});

test("a long draft does not shrink to a line", () => {
  expect(redraftFault("It works.", { ...DRAFT, kept: [], untouchedWords: 80 })).toContain("most of the text");
});
