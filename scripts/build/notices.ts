import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../paths";

const PERMISSIVE = /^(MIT|BlueOak-1\.0\.0|ISC|BSD-[23]-Clause|Apache-2\.0)$/;

/** The licences of the packages that ship inside the bundles. The build fails on one that may not ship. */
export function thirdPartyNotices(packages: readonly string[]): string {
  const notices = [...new Set(packages)].sort().map((path) => {
    const folder = join(ROOT, "node_modules", path);
    const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json")) as Record<
      "name" | "version" | "license",
      string
    >;
    if (!PERMISSIVE.test(license))
      throw new Error(`${name} is under ${license}, which Copydesk cannot ship.`);
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map(read);
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `Copydesk includes the following packages.\n\n${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
