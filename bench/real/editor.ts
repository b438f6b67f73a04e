import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { runInExtensionHost } from "../../test/support/editor-launch";
import { Scratch } from "../../test/support/scratch";

test("the extension host's thread", async () => {
  const words = Object.fromEntries(Array.from({ length: 10_000 }, (_, i) => [`term${i}x`, `word${i}`]));
  const many = Array.from({ length: 498 }, (_, i) => ({ id: `r${i}`, check: "words", words: [`bad${i}x`] }));
  const box = new Scratch({
    rules: [
      ...many,
      { id: "glossary", check: "words", words },
      { id: "hangs", check: "regex", pattern: "(x+x+)+y" },
    ],
  });
  await box.copydesk(["connect"]);
  const outfile = join(box.root, "suite.js");
  await build({
    entryPoints: [join(__dirname, "editor.suite.ts")],
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
  const { code, log } = await runInExtensionHost(box, outfile);
  expect(code, log).toBe(0);
  console.log(box.read("figures.txt"));
});
