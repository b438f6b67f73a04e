// Seeded fuzzing of `extends`, on real files, against a model of what should apply.
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EXTENDS_LIMITS } from "../../src/runtime/rules/extended-files";
import { loadRuleFile, RuleStore } from "../../src/runtime/rules/rule-store";
import { Scratch } from "../support/scratch";

const FILES = 6;
const nameOf = (i: number) => `${i}.json`;
const pathsOf = (numbers: readonly number[]) => numbers.map((i) => `./${nameOf(i)}`);

/** A number past the last file stands for a file that is missing. */
const graphs = fc.array(
  fc.record({ bases: fc.array(fc.nat(FILES), { maxLength: 3 }), locked: fc.boolean() }),
  { minLength: FILES, maxLength: FILES },
);

test("in any graph, each file applies once, after what it extends, and the first lock holds", async () => {
  const box = new Scratch();
  await fc.assert(
    fc.asyncProperty(graphs, async (graph) => {
      graph.forEach(({ bases, locked }, i) =>
        box.write(nameOf(i), {
          extends: pathsOf(bases),
          rules: [{ id: "shared", check: "append", text: nameOf(i), locked }],
        }),
      );
      const order: number[] = [];
      let faults = 0;
      const visit = (i: number, chain: number[]) => {
        for (const base of graph[i].bases)
          if (base === FILES || chain.includes(base)) faults++;
          else if (!order.includes(base)) visit(base, [...chain, base]);
        order.push(i);
      };
      visit(0, [0]);

      const { files, config } = await loadRuleFile(join(box.project, nameOf(0)));
      expect(files.map(({ path }) => basename(path))).toEqual(order.map(nameOf));
      expect(config.problems.filter(({ severity }) => severity === "error")).toHaveLength(faults);
      expect(config.rules[0]?.keys.text).toBe(nameOf(order.find((i) => graph[i].locked) ?? 0));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test("any value of extends in an untrusted project leaves its gate working, and reads nothing outside it", async () => {
  const box = new Scratch();
  box.write("../outside.json", { nudges: [{ id: "outside", pattern: "gate", message: "No." }] });
  const pieces = [
    "..",
    ".",
    "/",
    "\\",
    "~",
    "@a",
    "outside",
    ".json",
    "\0",
    " ",
    "node_modules",
    "../../",
    box.root,
  ];
  const name = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.array(name), name, fc.jsonValue()), async (value) => {
      const gate = { id: "own", pattern: "gate", when: { runs: "x" }, message: "No." };
      box.write(".claude/copydesk.json", { extends: value, nudges: [gate] });
      const { whole, config } = await new RuleStore(box.config).load(box.project);
      expect([whole, config].map(({ nudges }) => nudges.map(({ id }) => id))).toEqual([["own"], ["own"]]);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("past each limit there is one located error, and what was read applies", async () => {
  const box = new Scratch();
  const problemsWith = async (count: number, padding: string) => {
    for (let i = 0; i < count; i++)
      box.write(
        nameOf(i),
        `//${padding}\n${JSON.stringify({ extends: pathsOf([i + 1]), use: ["secrets"] })}`,
      );
    const { config } = await loadRuleFile(join(box.project, nameOf(0)));
    expect(config.rules).toHaveLength(1);
    return config.problems;
  };
  expect(await problemsWith(EXTENDS_LIMITS.references + 5, "")).toMatchObject([
    { line: 2, message: expect.stringContaining("200 files") },
  ]);
  expect(await problemsWith(9, "x".repeat(2_000_000))).toMatchObject([
    { line: 2, message: expect.stringContaining("10 MB") },
  ]);
});
