import { expect, test } from "vitest";
import { reviewExample } from "../../src/engine/review/examples";
import { configOf, CONTEXT } from "../support/cases";

async function found(rule: object, file: string, marked: string) {
  const input = marked.replace(/[⟦⟧]/g, "");
  const { rules } = configOf({ rules: [{ id: "r", ...rule }] });
  const { findings } = await reviewExample({ input, file }, rules[0], CONTEXT);
  return findings.reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}⟦${text.slice(start, end)}⟧${text.slice(end)}`,
    input,
  );
}
const WORDS = { check: "words", words: ["simply", "deep dive"] };

test.each([
  [
    "a.py",
    'import simply\n\ndef f():\n    """It ⟦simply⟧ works."""\n        # ⟦simply⟧ so\n    return "# simply" + """simply"""',
  ],
  ["a.ts", "const simply = `// simply ${1}` /* ⟦simply⟧ */, r = /\\/\\/ simply/; // ⟦simply⟧ `simply`"],
  ["a.tsx", "/**\n * A ⟦deep\n * dive⟧.\n * ```\n * simply()\n * ```\n */\nconst a = <b>simply</b>;"],
  ["a.go", "// A ⟦deep\r\n// dive⟧\r\nvar s = `// simply` // deep\r\nvar t = 1 // dive"],
  ["a.rs", '/// ⟦Simply⟧.\nfn f<\'a>() { r#"// simply"#; /* a /* b */ ⟦simply⟧ */ }'],
  ["b.py", "x = 1\r# ⟦simply⟧\rimport simply"],
  ["A.java", 'String s = "/* simply */"; /* ⟦simply⟧ */'],
  ["a.cs", 'var s = @"// simply"; // ⟦simply⟧'],
  ["a.rb", 'puts "#{simply}" # ⟦simply⟧\n=begin\n⟦simply⟧\n=end'],
  ["a.php", "<?php $a = '# simply'; # ⟦simply⟧"],
  ["run.sh", 'echo ${#simply} "# simply" # ⟦simply⟧'],
  ["a.sql", "SELECT '-- simply' -- ⟦simply⟧"],
  ["Dockerfile", "# 🚀 ⟦simply⟧\nRUN simply"],
])("in %s, only comments are read", async (file, marked) => {
  expect(await found({ ...WORDS, scope: "comments" }, file, marked)).toBe(marked);
  expect(await found({ ...WORDS, on: "file", paths: ["**"] }, file, marked)).toBe(marked);
});

test.each([
  [{ ...WORDS, scope: "comments" }, "a.md", "It simply works."],
  [{ ...WORDS, scope: "comments" }, "a.yml", "a: simply # ⟦simply⟧"],
  [{ ...WORDS, on: "file", paths: ["*.yml"] }, "a.yml", "a: It ⟦simply⟧ works."],
  [{ ...WORDS, on: "file", paths: ["*.py"], scope: "all" }, "a.py", "import ⟦simply⟧"],
  [
    { check: "regex", pattern: "TODO|ts-ignore", scope: "comments" },
    "a.ts",
    "TODO(); // ⟦TODO⟧(pat): @⟦ts-ignore⟧",
  ],
])("%j in %s", async (rule, file, marked) => {
  expect(await found(rule, file, marked)).toBe(marked);
});
