import { expect, test } from "vitest";
import { sessionThatFetched } from "../../../src/agents/hook-json/own-events";
import { review } from "../../../src/engine/review/review";
import { configOf, CONTEXT, describeRule, reviewer } from "../../support/cases";
import { HOUSE } from "../../support/rules";

const FOOTER = { check: "append", text: "Written by a model." };

describeRule("append", FOOTER, {
  fixes: [
    ["Done.", "Done.\n\nWritten by a model."],
    ["Done.\r\n", "Done.\r\n\r\nWritten by a model."],
    ["```sh\nls", "```sh\nls\n```\n\nWritten by a model."],
  ],
  leaves: ["Done.\n\nWritten by a model.\n", ""],
});

test("other rules neither fix a footer nor count it, nor miss what it follows", async () => {
  const check = reviewer(
    { check: "append", text: "We utilize models." },
    FOOTER,
    HOUSE,
    { check: "max-words", limit: 5 },
    { check: "decision-prompt" },
  );
  const { text } = await check("Utilize it.");
  expect(text).toBe("Use it.\n\nWe utilize models.\n\nWritten by a model.");
  expect((await check(text)).decision).toBe("allow");
  expect((await check("Tabs or spaces?\n\nWritten by a model.")).decision).toBe("deny");
});

test.each([
  [
    "Sources: {sources}",
    ["https://a.test/$&", "https://b.test", "https://b.test"],
    "Done.\n\nSources: https://a.test/$&, https://b.test",
  ],
  ["Sources:\n{sources}", ["https://a.test"], "Done.\n\nSources:\n- https://a.test"],
  ["Sources: {sources}", [], "Done."],
])("%j with %j", async (text, sources, delivered) => {
  const { rules } = configOf({ rules: [{ id: "a", check: "append", text }] });
  const context = { ...CONTEXT, readSession: async () => sessionThatFetched(sources) };
  expect((await review("Done.", rules, context)).text).toBe(delivered);
  expect((await review("Done.", rules, { ...context, isLast: false })).text).toBe("Done.");
});
