import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { ruleFileJsonSchema } from "../src/config/schema/json-schema";
import { bundle } from "./build/bundles";
import { buildDictionary, DICTIONARY_PACKAGES } from "./build/dictionary";
import { thirdPartyNotices } from "./build/notices";
import { DIST, ROOT } from "./paths";

async function build(): Promise<void> {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(DIST);
  const write = (name: string, contents: string | Buffer): void => writeFileSync(join(DIST, name), contents);

  const bundled = await bundle();
  chmodSync(join(DIST, "copydesk.js"), 0o755);
  write("dictionary.txt.gz", await buildDictionary());
  write("hermes-plugin.py", readFileSync(join(ROOT, "src/agents/hermes/__init__.py")));
  write("copydesk.schema.json", JSON.stringify(ruleFileJsonSchema(), null, 2));
  write(
    "library.d.ts",
    ts.transpileDeclaration(readFileSync(join(ROOT, "src/library/index.ts"), "utf8"), {}).outputText,
  );
  write("THIRD-PARTY-NOTICES.txt", thirdPartyNotices([...bundled, ...DICTIONARY_PACKAGES]));
}

void build();
