import { expect, test } from "vitest";
import { handlerSentence, nudgeSentence, ruleSentence } from "../../src/config/sentences";
import { CHECKS } from "../../src/engine/checks";
import type { JsonObject } from "../../src/engine/json";

const gate = (when: object, rest = {}): object => ({ pattern: "gate", message: "No.", when, ...rest });

test.each<[object, string]>([
  [gate({ runs: "npm publish" }), "Stops `npm publish`"],
  [gate({ runs: "git push", with: "--force" }), "Stops `git push` with `--force`"],
  [gate({ does: "force-push" }, { decision: "ask" }), "Asks before commands that force-push"],
  [gate({ writes: [".env", "dist/**"] }), "Stops changes to `.env` or `dist/**`"],
  [
    gate({ runs: "git commit", not: { passed: "npm test" } }),
    "Stops `git commit` unless `npm test` has passed",
  ],
  [gate({ runs: "git push", branch: "main" }), "Stops `git push` when the branch is `main`"],
  [gate({}, { run: "npm publish" }), "Stops every tool call, and runs `npm publish`"],
  [gate({ matches: "a`b" }), "Stops calls that match `` a`b ``"],
  [
    { pattern: "relay", message: "Commit.", when: { contextAbove: 80 }, throttle: { oncePer: "session" } },
    'Reminds you "Commit." when the context is over 80% full, once a session',
  ],
  [{ pattern: "directive", message: "Be\nbrief." }, 'Tells Claude "Be brief." with each prompt'],
  [
    { pattern: "inject", message: "Use UTC.", when: { writes: "db/**" } },
    'Tells Claude "Use UTC." before changes to `db/**`',
  ],
  [{ pattern: "side-effect", run: "./save.sh" }, "Runs `./save.sh` when a session ends"],
])("words the nudge %j", (nudge, sentence) => {
  expect(nudgeSentence(nudge)).toBe(sentence);
});

test.each<[JsonObject, string]>([
  [{ check: "words", words: { utilize: "use" } }, 'Replaces "utilize" with "use"'],
  [{ check: "words", words: ["a", "b", "c", "d", "e"] }, 'Bans "a", "b", "c" or 2 more'],
  [{ check: "words", words: ["delve"], action: "warn", on: "commit" }, 'Warns of "delve" in commit messages'],
  [{ check: "emoji", scope: "comments" }, "Deletes emoji in code comments"],
  [{ check: "pleasantries", kinds: ["praise", "apologies"] }, "Deletes opening praise and apologies"],
  [{ check: "pii", kinds: ["email"] }, "Hides email addresses"],
  [{ check: "regex", pattern: "x".repeat(50), reason: "No hype." }, 'Enforces "No hype."'],
  [{ check: "language", language: "de" }, "Bans languages other than German"],
  [{ check: "secrets", action: "block" }, "Blocks API keys, tokens and passwords"],
  [{ check: "judge", question: "Is it rude?" }, 'Asks a model "Is it rude?"'],
])("words the rule %j", (keys, sentence) => {
  expect(ruleSentence(keys)).toBe(sentence);
});

test("words a handler", () => {
  expect(handlerSentence({ event: "PostResponse", command: "./keep.sh" })).toBe(
    "Runs `./keep.sh` after each reply",
  );
});

test("has words of its own for every check", () => {
  for (const { name } of CHECKS) expect(ruleSentence({ check: name })).not.toMatch(/what `|undefined/);
});

test("words an entry whose values have the wrong types", () => {
  for (const bad of [null, 7, [], {}, "constructor", [{}]]) {
    const keys = [
      "words",
      "on",
      "action",
      "limit",
      "links",
      "event",
      "throttle",
      "message",
      "runs",
      "does",
      "not",
    ];
    const values = Object.fromEntries(keys.map((key) => [key, bad]));
    const sentences = [
      ...CHECKS.map(({ name }) => ruleSentence({ ...values, check: name, when: values })),
      ...["gate", "relay", bad].map((pattern) => nudgeSentence({ ...values, pattern, when: values })),
      handlerSentence(values),
    ];
    for (const sentence of sentences) expect(sentence).not.toMatch(/^$|undefined|\[object|function/);
  }
});
