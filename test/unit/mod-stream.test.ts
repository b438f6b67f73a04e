// The mod's handling of a response's chunks, with the real engine and no client.
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Chunk, StepResult } from "../../src/agents/claude/mod/api";
import { PAUSE, withPauses } from "../../src/agents/claude/mod/pauses";
import { ResponseReview } from "../../src/agents/claude/mod/response";
import { TextBlock } from "../../src/agents/claude/mod/text-block";
import { MOD } from "../../src/agents/claude/capabilities";
import { handleEvents } from "../../src/engine/events/handle";
import { subscriptionsOf } from "../../src/engine/subscriptions";
import { OFFLINE_CONTEXT } from "../../src/runtime/offline-context";
import { loadRuleText } from "../../src/runtime/rules/rule-store";
import { KEY } from "../support/fake-secrets";
import { HOUSE, KEYS, rules } from "../support/rules";

type Block = { kind: "text"; pieces: string[] } | { kind: "thinking" | "hidden" | "search" | "tool" };

const { config } = loadRuleText("", JSON.stringify(rules(HOUSE, KEYS)));
const nothing = () => {};
const context = {
  ...OFFLINE_CONTEXT,
  config,
  capabilities: MOD,
  ruleFileNotices: [],
  recorder: new Proxy({}, { get: () => nothing }),
};
const session = {
  subscriptions: subscriptionsOf(config, MOD),
  memory: { turn: { redraftsMade: 0 } },
  showStatus: nothing,
  request: (event) => handleEvents([event], context),
  noticeIfWithheld: (_, error) => `[${error}]`,
  send: nothing,
  tell: nothing,
};

const opaque = (label: string) => ({ kind: "engine", label });

/** The chunks as the client gives them. An opaque one has a label here, which the mod cannot read. */
function chunksOf(blocks: Block[]) {
  let index = -1;
  const body = blocks.flatMap((block): object[] => {
    index++;
    const around = (label: string, ...inner: object[]) => [
      opaque(`${label} start`),
      ...inner,
      opaque(`${label} end`),
      opaque(`${label} whole`),
    ];
    const signature = opaque("thinking signature");
    switch (block.kind) {
      case "text":
        return around("text", ...block.pieces.map((text) => ({ kind: "text", index, text })));
      case "thinking":
        return around("thinking", { kind: "thinking", index, text: "Hm." }, signature);
      case "hidden":
        return around("thinking", signature);
      case "tool":
        return around(
          "tool",
          { kind: "tool", index, id: "t", name: "Read" },
          { kind: "input", index, json: "{}" },
        );
      case "search":
        index++;
        return [...around("search", opaque("search input")), ...around("search result")];
    }
  });
  return [opaque("envelope"), ...body, { kind: "stop", stopReason: "end_turn", usage: {} }] as Chunk[];
}

async function reviewed(
  chunks: Chunk[],
  result: Partial<StepResult>,
  pausesAt: (index: number) => boolean = () => false,
) {
  const review = new ResponseReview(() => new TextBlock(session, {}, new AbortController().signal), true);
  const released = [];
  for (const [i, chunk] of chunks.entries()) {
    for await (const each of review.take(chunk)) released.push(each);
    if (pausesAt(i) && review.isDue) for await (const each of review.release()) released.push(each);
  }
  for await (const each of review.end({
    toolUses: [],
    stopReason: "end_turn",
    usage: {},
    answer: "",
    ...result,
  }))
    released.push(each);
  return released;
}

const textOf = (chunks: Chunk[]) => chunks.map((chunk) => (chunk.kind === "text" ? chunk.text : "")).join("");
const othersOf = (chunks: Chunk[]) =>
  chunks.flatMap((chunk) => (chunk.kind === "text" ? [] : (chunk.label ?? chunk.kind)));

function reviewBlocks(blocks: Block[], pausesAt?: (i: number) => boolean) {
  const chunks = chunksOf(blocks);
  return reviewed(
    chunks,
    { answer: textOf(chunks), serverToolUses: blocks.filter(({ kind }) => kind === "search") },
    pausesAt,
  );
}

const textBlock = (...parts: string[]) =>
  fc
    .tuple(
      fc.array(fc.constantFrom(...parts, "It works.\n\n", "- One.\n\n"), { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 1, max: 30 }),
    )
    .map(([chosen, size]): Block => ({
      kind: "text",
      pieces: chosen.join("").match(new RegExp(`[^]{1,${size}}`, "g")) ?? [],
    }));
const blocksOf = (text, ...kinds: string[]) =>
  fc.array(fc.oneof(text, fc.constantFrom(...kinds.map((kind) => ({ kind })))), { maxLength: 6 });
const FAULTY = textBlock("We utilize it.\n\n", `Use ${KEY} now.\n\n`);
const pauses = fc.integer({ min: 1, max: 9 }).map((every) => (i: number) => i % every === 0);
const holds = (property) => fc.assert(property, { seed: 11, numRuns: 150 });

test("a response that breaks no rule passes whole and in order", () =>
  holds(
    fc.asyncProperty(
      blocksOf(textBlock(), "thinking", "hidden", "search", "tool"),
      pauses,
      async (blocks, pausesAt) => {
        const [chunks, released] = [chunksOf(blocks), await reviewBlocks(blocks, pausesAt)];
        expect([textOf(released), othersOf(released)]).toEqual([textOf(chunks), othersOf(chunks)]);
      },
    ),
  ));

test("however the text is split, it is fixed alike, and only the thinking after an edit is dropped", () =>
  holds(
    fc.asyncProperty(
      fc.oneof(
        blocksOf(FAULTY, "thinking", "search", "tool"),
        blocksOf(FAULTY, "thinking", "hidden", "tool"),
      ),
      pauses,
      async (blocks, pausesAt) => {
        const edited = blocks.findIndex(
          (block) => block.kind === "text" && /utilize|Use /.test(block.pieces.join("")),
        );
        const valid = blocks.filter(
          ({ kind }, i) => edited === -1 || i < edited || !["thinking", "hidden"].includes(kind),
        );
        const released = await reviewBlocks(blocks, pausesAt);
        expect(textOf(released)).toBe(
          textOf(chunksOf(blocks)).replaceAll("utilize", "use").replaceAll(KEY, "[REDACTED]"),
        );
        // The start of a text or a call may go with hidden thinking before it. The client makes it again.
        const needed = (chunks: Chunk[]) =>
          othersOf(chunks).filter((label) => !/^(?:text|tool) start/.test(label));
        expect(needed(released)).toEqual(needed(chunksOf(valid)));
      },
    ),
  ));

test("when the client starts a broken stream again, the first try's text is not released", async () => {
  const first = chunksOf([{ kind: "text", pieces: ["Lost, we utilize "] }]).slice(0, -2);
  const second = chunksOf([{ kind: "text", pieces: ["We utilize it."] }]);
  expect(textOf(await reviewed([...first, opaque("retry"), ...second], { answer: "We utilize it." }))).toBe(
    "We use it.",
  );
});

test("a response that comes as one opaque chunk is streamed anew, with its tool calls", async () => {
  const toolUses = [{ name: "Read", input: { file_path: "a" } }];
  expect(
    await reviewed([opaque("whole")], { answer: "We utilize it.", toolUses, stopReason: "tool_use" }),
  ).toMatchObject([
    { kind: "text", text: "We use it." },
    { kind: "tool", name: "Read" },
    { kind: "input", json: '{"file_path":"a"}' },
    { kind: "stop", stopReason: "tool_use" },
  ]);
});

test("a pause comes while the stream is silent, and no item is lost", async () => {
  let resume = nothing;
  let isDue = false;
  async function* stream() {
    yield 1;
    await new Promise<void>((resolve) => (resume = resolve));
    yield 2;
  }
  const after = (_: number, run: () => void) => (setImmediate(run), { cancel: nothing });
  const seen = [];
  for await (const item of withPauses(stream(), { after }, () => isDue)) {
    seen.push(item);
    isDue = item === 1;
    if (item === PAUSE) resume();
  }
  expect(seen).toEqual([1, PAUSE, 2]);
});
