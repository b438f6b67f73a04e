import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { runInExtensionHost } from "../support/editor-launch";
import { Scratch } from "../support/scratch";

test("the suite inside the extension host passes", async () => {
  // Inside the extension's folder, so that it is given the extension's own `vscode` module.
  const outfile = join(ROOT, "test-results", "in-host.suite.js");
  await build({
    entryPoints: [join(__dirname, "in-host.suite.ts")],
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
  const { code, log } = await runInExtensionHost(new Scratch(), outfile);
  expect(code, log).toBe(0);
});
