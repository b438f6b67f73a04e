import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { PACK_NAMES } from "../../src/config/packs";
import { CHECKS } from "../../src/engine/checks";
import { review } from "../../src/engine/review/review";
import { configOf, CONTEXT } from "../support/cases";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

test.each(CHECKS)(
  "the check $name has its cases, and a section that names its options",
  ({ name, options }) => {
    expect(existsSync(join(__dirname, "checks", `${name}.test.ts`))).toBe(true);
    const section = read("docs/rules.md").split(`\n### ${name}\n`)[1]?.split("\n#")[0];
    expect(section).toBeDefined();
    for (const option of Object.keys(options)) expect(section).toContain(`\`${option}\``);
  },
);

test("every rule of a pack is listed", () => {
  const { rules, nudges } = configOf({ use: PACK_NAMES });
  for (const { id } of [...rules, ...nudges])
    expect(read("docs/rules.md") + read("docs/nudges.md")).toContain(`\`${id}\``);
});

test("the README's examples print what it says", async () => {
  const { rules } = configOf(/```jsonc\n([^]*?)```/.exec(read("README.md"))?.[1] ?? "");
  const examples = [...read("README.md").matchAll(/^\$ echo '(.*)' \| copydesk check.*\n(.*)/gm)];
  expect(examples.length).toBeGreaterThan(0);
  for (const [, input, output] of examples) expect((await review(input, rules, CONTEXT)).text).toBe(output);
});

test.each(["README.md", "docs/conditions.md", "docs/hooks.md", "docs/nudges.md", "docs/outbound.md"])(
  "the rule file in %s is valid",
  (page) => {
    const config = configOf(/```jsonc\n([^]*?)```/.exec(read(page))?.[1] ?? "missing");
    expect([
      config.problems,
      config.rules.length + config.nudges.length + config.handlers.length > 0,
    ]).toEqual([[], true]);
  },
);

test.each([
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
])("the links in %s lead somewhere", (page) => {
  const leadsNowhere = ([, file, anchor]: RegExpMatchArray) => {
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(ROOT, target))) return true;
    const headings = anchor ? (read(target).match(/(?<=^#+ ).*/gm) ?? []) : [];
    return (
      anchor &&
      !headings.some(
        (each) =>
          each
            .toLowerCase()
            .replace(/[^\w -]/g, "")
            .replaceAll(" ", "-") === anchor,
      )
    );
  };
  const links = [
    ...read(page)
      .replace(/`.*?`/g, "")
      .matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g),
  ];
  expect(links.filter(leadsNowhere).map(([link]) => link)).toEqual([]);
});
