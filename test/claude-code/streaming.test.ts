import { expect, test } from "vitest";
import { ClaudeCode, expectOnly, isRedraft, STREAM_JSON } from "../support/claude-code";
import { CODENAME, FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { settled, sleep, throughout } from "../support/wait";

/** A place in a scripted reply at which the model waits until the test lets it go on. */
function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, wait: () => opened };
}

test("with only fixes, the first paragraph is on screen while the model is still writing", async () => {
  const pause = gate();
  const claude = await ClaudeCode.connected(rules(HOUSE), [
    { text: ["First we utilize it.\n\nThen we del", pause.wait, "ve into it."] },
  ]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  expect(await terminal.shows(/First we use it\./)).not.toContain("Then we");
  pause.open();
  const screen = await terminal.shows(/Then we look at it\./);
  await terminal.close();
  expect(screen.match(/First we/g)).toHaveLength(1);
  expect(claude.transcript()).toContain("First we use it.\\n\\nThen we look at it.");
});

test("with no rule file, an unfinished reply looks as it does without the mod", async () => {
  const script = [{ text: ["One line.\nHalf a li", gate().wait] }];
  async function unfinished(claude: ClaudeCode) {
    const terminal = await claude.terminal();
    await terminal.submit("go");
    await terminal.shows(/One line\./);
    return settled(async () => String((await terminal.screen()).match(/One line|Half a li|copydesk/g)), 1000);
  }
  const plain = await unfinished(await ClaudeCode.in(new Scratch(), script));
  expect(await unfinished(await ClaudeCode.connected(undefined, script))).toEqual(plain);
});

test("rules on the last message let its first paragraph through, and only the rest is shortened", async () => {
  const pause = gate();
  const first = "The cache is read when the server starts, and it is not changed after that point.\n\n";
  const claude = await ClaudeCode.connected(
    rules(
      { id: "english", check: "language", language: "en" },
      { id: "short", check: "max-words", limit: 40 },
      { id: "picker", check: "decision-prompt" },
    ),
    [
      { text: [first, pause.wait, "This goes on for much too long. ".repeat(10)] },
      "That is all there is to it.",
    ],
  );
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/The cache is read/);
  pause.open();
  expect(await terminal.shows(/after that point[^]*That is all there is/)).not.toContain("too long");
  expect(claude.model.requests.find(isRedraft)?.latest).toMatch(/<shown>\nThe cache[^]*Cut at least 46/);
});

test("clean paragraphs stand, and only the rest is redrafted", async () => {
  const draft = { text: ["We utilize a cache.\n\n", `${FLATTERY}\n\n`, "It is small."] };
  const claude = await ClaudeCode.connected(rules(HOUSE, NO_FLATTERY), [draft, "It is small."]);
  const stream = await claude.print("go", ...STREAM_JSON);
  expectOnly(
    { stream, transcript: claude.transcript() },
    '"We use a cache.\\n\\nIt is small."',
    "right about that",
  );
  expect(claude.model.requests.find(isRedraft)?.latest).toMatch(
    /<shown>\nWe use a cache\.\n\n<\/shown>[^]*<draft>\nYou're/,
  );
});

test("a new draft that starts again from the top is not shown twice", async () => {
  const claude = await ClaudeCode.connected(rules(NO_FLATTERY), [
    { text: ["One.\n\n", FLATTERY] },
    "One.\n\nTwo.",
  ]);
  expect(await claude.print("go")).toBe("One.\n\nTwo.\n");
});

test("a block rule holds the whole message, behind a status", async () => {
  const pause = gate();
  const claude = await ClaudeCode.connected(rules(CODENAME), [
    { text: ["Harmless start.\n\n", pause.wait, "Project Heron."] },
  ]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/checking the reply/);
  await throughout(500, async () => expect(await terminal.screen()).not.toContain("Harmless"));
  pause.open();
  expect(await terminal.shows(/Copydesk withheld/)).not.toMatch(/Harmless|Heron/);
});

test("Esc keeps what has passed, and shows nothing that has not", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), [
    { text: ["We utilize it.\n\nUNJUDGED\n", gate().wait] },
  ]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/We use it/);
  await terminal.press("Escape");
  const screen = await terminal.shows(/Interrupted/);
  await terminal.close();
  expectOnly({ screen, transcript: claude.transcript() }, "We use it.", "UNJUDGED");
});

test("released paragraphs of a stream that breaks off are not doubled by the retry", async () => {
  const cut = { text: ["We utilize it.\n\nLost", () => sleep(500), { breaks: "connection" as const }] };
  const claude = await ClaudeCode.connected(rules(HOUSE), [cut, { text: ["We utilize it.\n\n", "Done."] }]);
  expect(await claude.print("go")).toBe("We use it.\n\nDone.\n");
  expect(claude.transcript().match(/"text":"We use it/g)).toHaveLength(1);
});
