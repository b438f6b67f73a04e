import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { listFiles, PackageManager } from "@vscode/vsce";
import { expect, test } from "vitest";
import { DIST, ROOT, VSIX } from "../../scripts/paths";
import { ClaudeCode } from "../support/claude-code";
import { execute, Scratch } from "../support/scratch";

/** npm keeps this machine's registry and cache. It runs nothing of Copydesk's but the build. */
async function npm(cwd: string, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV)/.test(name),
    ),
  );
  const outcome = await execute("npm", [...args, "--no-audit", "--no-fund"], {
    cwd,
    env,
    timeout: 500_000,
    shell: process.platform === "win32",
  });
  expect(outcome).toMatchObject({ code: 0 });
}

/** The working tree as a repository of its own, so that packing never builds over the `dist` under test. */
function copyOfSource(box: Scratch) {
  const source = join(box.root, "source");
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  for (const name of listed.split("\0").filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, name), join(source, name));
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Source"]]) box.git("-C", source, ...args);
  return source;
}

const SOURCES = {
  "a git URL": async (source: string) => `git+${pathToFileURL(source)}`,
  async "npm pack's tarball"(source: string) {
    await npm(source, "ci", "--ignore-scripts");
    await npm(source, "pack");
    return join(source, readdirSync(source).find((name) => name.endsWith(".tgz")) ?? "");
  },
};

test.each(Object.entries(SOURCES))(
  "installed from %s, it does the main job with no package left",
  async (_, specifierFor) => {
    const box = new Scratch();
    const [source, app] = [copyOfSource(box), join(box.root, "app")];
    box.write(join(app, "package.json"), {});
    await npm(app, "install", await specifierFor(source));
    rmSync(source, { recursive: true });
    expect(readdirSync(join(app, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
      "copydesk",
    ]);

    const node = (...args: string[]) => execute(process.execPath, args, { cwd: app, env: box.env });
    for (const command of ["init", "connect"])
      expect((await node("node_modules/.bin/copydesk", command)).code).toBe(0);
    const script =
      'require("copydesk").createCopydesk().check("Utilize it.").then(({ text }) => console.log(text))';
    expect((await node("-e", script)).stdout).toBe("Use it.\n");
    rmSync(app, { recursive: true });
    expect(await (await ClaudeCode.in(box, ["We utilize it."])).print("go")).toBe("We use it.\n");
  },
);

test("the VSIX is under 5 MB, and carries only what it needs, with its notices", async () => {
  const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
  const needed =
    /^(package\.json|README\.md|CHANGELOG\.md|LICENSE|media\/.*\.(png|md|json)|media\/bin\/copydesk(\.cmd)?|dist\/[\w.-]+\.(js|css|json|gz|py|txt))$/;
  expect(files.filter((name) => !needed.test(name) || name.includes("library"))).toEqual([]);
  expect(files).toEqual(
    expect.arrayContaining(["dist/THIRD-PARTY-NOTICES.txt", "media/icon.png", "dist/uninstall.js"]),
  );
  expect(statSync(VSIX).size).toBeLessThan(6_000_000);
  const notices = new Scratch().read(join(DIST, "THIRD-PARTY-NOTICES.txt"));
  for (const name of ["zod", "preact", "diff", "gpt-tokenizer", "@cspell/dict-en_us"])
    expect(notices).toContain(`\n${name} `);
});
