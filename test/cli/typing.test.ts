import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { Scratch } from "../support/scratch";

const typed = (box: Scratch, input: string, cursor_position = input.length) =>
  box.hook({ hook_event_name: "UserInputChange", input, cursor_position });

test.each([
  ["the newest prompt that starts so", "please ref", "please refactor the billing module"],
  ["a prompt with the same words, one of them mistyped", "auth modlue", "please refactor the auth module"],
  ["a short paste", "Summarise th", "Summarise this: one\ntwo"],
  ["a long paste", "Translate th", "Translate this: from the cache"],
  ["no prompt whose paste is gone", "Review th", undefined],
  ["no prompt with a key", "Deploy wi", undefined],
  ["no command", "/compact no", undefined],
])("history recalls %s", async (_, input, suggestion) => {
  const box = new Scratch({ assist: { history: true } });
  const pasted = (start: string, paste: object) => ({
    display: `${start} this: [Pasted text #1 +2 lines]`,
    pastedContents: { 1: paste },
  });
  box.setHistory(
    "please refactor the auth module",
    "please refactor the billing module",
    pasted("Summarise", { content: "one\ntwo" }),
    pasted("Translate", { contentHash: "abc" }),
    pasted("Review", { contentHash: "gone" }),
    `Deploy with ${KEY}`,
    "/compact now please",
  );
  appendFileSync(join(box.config, "history.jsonl"), '{"display":"cut sh');
  box.write(join(box.config, "paste-cache/abc.txt"), "from the cache");
  expect((await typed(box, input))?.suggestion).toBe(suggestion);
});

test("the next word comes from what the user has written twice", async () => {
  const box = new Scratch({ assist: { predict: true } });
  box.setHistory("now run the tests", "fix it and run the tests.", "run the linter");
  const suggestions = await Promise.all(
    ["then run the ", "then run the", "then run the te", "walk a "].map(
      async (input) => (await typed(box, input))?.suggestion,
    ),
  );
  expect(suggestions).toEqual(["then run the tests", "then run the tests", "then run the tests", undefined]);
});

test("tickets come from branches and commits, and paths from the project, at the cursor", async () => {
  const box = new Scratch({ assist: { complete: true } });
  box.write("src/parser.ts", "");
  box.git("init", "-b", "feature/ENG-412-login");
  box.git("commit", "--allow-empty", "-m", "Close OPS-77");
  const suggestions = await Promise.all([
    typed(box, "fix ENG-4"),
    typed(box, "see OPS-"),
    typed(box, "open src/pa now", 11),
  ]);
  expect(suggestions.map(({ suggestion }) => suggestion)).toEqual([
    "fix ENG-412",
    "see OPS-77",
    "open src/parser.ts now",
  ]);
});

test("a handler gets the payload, and its answer joins the meter", async () => {
  const command = `cat > event; echo '{"suggestion":"New.","annotation":"mine"}'`;
  const box = new Scratch({ assist: { tokens: true }, hooks: { UserInputChange: { command } } });
  expect(await typed(box, "👍 ok", 2)).toEqual({
    suggestion: "New.",
    annotation: expect.stringMatching(/^~\d tokens · mine$/),
  });
  expect(JSON.parse(box.read("event"))).toMatchObject({
    hook_event_name: "UserInputChange",
    input: "👍 ok",
    cursor_position: 2,
    session_id: "s1",
    cwd: box.project,
  });
});

test.each(['sleep 5; echo \'{"annotation":"late"}\'', "exit 2", "echo '{\"suggestion\":7}'", "echo '[1]'"])(
  "the handler %s is dropped without a word",
  async (command) => {
    const box = new Scratch({ assist: { tokens: true }, hooks: { UserInputChange: { command } } });
    expect(await typed(box, "Hello there")).toEqual({ annotation: expect.stringMatching(/^~\d tokens$/) });
  },
);
