import fc from "fast-check";
import { expect, test } from "vitest";
import { changesIn } from "../../src/agents/shared/patch";
import { applyChange } from "../../src/engine/review/file-change";

const SEEDED = { seed: 7, numRuns: 1000 };

const patchOf = (...lines: string[]) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

test.each([
  [
    "a new file",
    ["*** Add File: a b.md", "+one", "+", "+two"],
    [{ path: "a b.md", content: "one\n\ntwo\n" }],
  ],
  ["a deleted file", ["*** Delete File: a.md"], [{ path: "a.md", content: "" }]],
  [
    "two hunks",
    ["*** Update File: a.md", "@@ # Title", " kept", "-old", "+new", "", "@@", "+added", "*** End of File"],
    [
      {
        path: "a.md",
        edits: [
          { find: "kept\nold\n", replace: "kept\nnew\n" },
          { find: "", replace: "added" },
        ],
      },
    ],
  ],
  [
    "a move",
    ["*** Update File: a.txt", "*** Move to: b.md", "-old", "+new"],
    [
      { path: "a.txt", edits: [{ find: "old", replace: "new" }] },
      { path: "b.md", edits: [{ find: "", replace: "new\n" }] },
    ],
  ],
  [
    "an indented header",
    ["  *** Add File: a.md", "+one", "  *** Add File: b.md  ", "+two"],
    [
      { path: "a.md", content: "one\n" },
      { path: "b.md", content: "two\n" },
    ],
  ],
  [
    "a header as a file's own text",
    ["*** Update File: a.md", " *** Delete File: b.md", "+*** Add File: c.md"],
    [
      {
        path: "a.md",
        edits: [{ find: "*** Delete File: b.md", replace: "*** Delete File: b.md\n*** Add File: c.md" }],
      },
    ],
  ],
])("a patch with %s", (_, lines, changes) => {
  const patch = patchOf(...lines);
  for (const form of [patch, patch.replaceAll("\n", "\r\n"), `apply_patch <<'EOF'\n${patch}\nEOF\n`])
    expect(changesIn(form)).toEqual(changes);
});

test("a hunk gives the file that the agent would write", () => {
  const line = fc.record({
    sign: fc.constantFrom(" ", "+", "-"),
    text: fc.string({ unit: "grapheme-ascii" }),
  });
  fc.assert(
    fc.property(fc.array(line), (middle) => {
      const lines = [{ sign: "-", text: "first" }, ...middle, { sign: " ", text: "last" }];
      const without = (left: string) =>
        lines.flatMap(({ sign, text }) => (sign === left ? [] : text)).join("\n");
      const [change] = changesIn(
        patchOf("*** Update File: a", "@@", ...lines.map(({ sign, text }) => sign + text)),
      );
      expect(applyChange(change, `${without("+")}\n`)).toBe(`${without("-")}\n`);
    }),
    SEEDED,
  );
});

test("a hunk applies to a file with CRLF", () => {
  const [change] = changesIn(patchOf("*** Update File: a", " one", "-two", " three"));
  expect(applyChange(change, "one\r\ntwo\r\nthree\r\n")).toBe("one\r\nthree\r\n");
});

test("whatever comes before it, a file's header and its added text are seen", () => {
  const markers = [
    "*** Begin Patch",
    "*** End Patch",
    "*** Add File: ",
    "*** Update File: x",
    "*** Move to:",
    "@@",
  ];
  const noise = fc.array(
    fc.oneof(fc.constantFrom(...markers, "\n", "\r", "\u2028", " ", "+", "-"), fc.string()),
  );
  fc.assert(
    fc.property(noise, (parts) => {
      const changes = changesIn(`${parts.join("")}\n*** Add File: wanted.md\n+text\n*** End Patch`);
      expect(changes.at(-1)).toEqual({ path: "wanted.md", content: "text\n" });
    }),
    SEEDED,
  );
});

test("a patch of 200,000 lines is read whole", () => {
  const [change] = changesIn(patchOf("*** Update File: a", "+line\n".repeat(200_000)));
  expect(change.edits?.[0].replace.match(/line/g)).toHaveLength(200_000);
});
