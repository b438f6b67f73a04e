import fc from "fast-check";
import { expect, test } from "vitest";
import { CLAUDE_TOOL_NAMES } from "../../../src/agents/claude/capabilities";
import { instructionsIn, proposalFor } from "../../../src/config/import/instructions";
import { NO_PROPOSAL } from "../../../src/config/import/instructions/instruction";
import { faultOf } from "../../../src/runtime/instructions/examples";
import { loadRuleText } from "../../../src/runtime/rules/rule-store";
import wordings from "../../fixtures/instructions.json";
import { enforcedBy } from "../../support/instructions";

test.each(wordings.enforceable)("%j is enforced, by entries that pass their examples", async (markdown) => {
  const proposal = enforcedBy(markdown);
  expect(proposal).not.toEqual(NO_PROPOSAL);
  expect(await faultOf(proposal, CLAUDE_TOOL_NAMES)).toBeUndefined();
});

test.each(wordings.notEnforceable)("%j makes no rule", (markdown) => {
  expect(enforcedBy(markdown)).toEqual(NO_PROPOSAL);
});

test("a typed sentence has no source, and one meaning has one id", () => {
  expect(proposalFor("stop using emoji")).toEqual({ use: ["no-emoji"], rules: [], nudges: [] });
  const [first, second] = ["never use yarn", "Don't run `yarn`!"].map(
    (words) => proposalFor(words)?.nudges[0],
  );
  expect(first).toMatchObject({ id: second?.id, message: "never use yarn", when: { runs: "yarn" } });
  expect(first).not.toHaveProperty("source");
  expect(proposalFor("be nice")).toBeUndefined();
});

test("any mixture of instructions' words and markup is read, and gives entries that load", () => {
  const words = [...wordings.enforceable, ...wordings.notEnforceable].flatMap((each) => each.split(" "));
  const marks = [
    "\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n# ",
    "\n> ",
    "\n```\n",
    "|",
    "`",
    '"',
    "(",
    ")",
    "**",
    ":",
    "\\",
    "$&",
    "{output}",
    "\ud83d",
  ];
  const piece = fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 5 }, fc.constantFrom(...marks));
  const sentence = fc
    .tuple(fc.constantFrom(...wordings.enforceable), fc.nat(8), piece)
    .map(([text, at, extra]) =>
      text
        .split(" ")
        .toSpliced(at, at % 2, extra)
        .join(" "),
    );
  const markdown = fc.oneof(
    sentence,
    fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(" ")),
  );
  fc.assert(
    fc.property(markdown, (text) => {
      for (const { line, endLine, proposal } of instructionsIn(text, "CLAUDE.md")) {
        expect([line >= 1, line <= endLine, endLine <= text.split("\n").length]).toEqual([true, true, true]);
        expect(loadRuleText("rules", JSON.stringify(proposal)).config.problems).toEqual([]);
      }
    }),
    { seed: 14, numRuns: Number(process.env.FUZZ_RUNS ?? 400) },
  );
});
