import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DIST, ROOT } from "../../scripts/paths";
import { MissingData } from "./data";
import { millisecondsFor, quantile } from "./figures";

const COPYDESK_FILE = join(DIST, "copydesk.js");
export const COPYDESK = [process.execPath, COPYDESK_FILE];
export const BARE_NODE = [process.execPath, "-e", "0"];

/** A scratch home, so that no bench touches the user's own. */
export class Home {
  readonly path = mkdtempSync(join(tmpdir(), "cd-bench-"));
  readonly config = join(this.path, ".claude");
  readonly env = { HOME: this.path, CLAUDE_CONFIG_DIR: this.config, PATH: "/usr/bin:/bin" };

  /** A headless host exits once its record is gone. */
  static async with<T>(rules: object, use: (home: Home) => T | Promise<T>): Promise<T> {
    const home = new Home();
    try {
      home.write(".claude/copydesk.json", JSON.stringify(rules));
      return await use(home);
    } finally {
      rmSync(home.path, { recursive: true, force: true });
    }
  }

  write(name: string, text: string): string {
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }

  /** Throws unless the output matches, so that a command that broke is never taken for a quick one. */
  run([program = "", ...args]: readonly string[], input = "", expected = /(?:)/, cwd = this.path): string {
    const { stdout, stderr } = spawnSync(program, args, {
      input,
      cwd,
      env: this.env,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    if (!expected.test(stdout + stderr))
      throw new Error(`${args.join(" ")} printed: ${stdout}${stderr}`.slice(0, 2000));
    return stdout;
  }

  /** The command's output, and its peak resident memory. */
  measure(args: readonly string[], input = ""): { printed: string; megabytes: number; ms: number } {
    const report = join(this.path, "peak");
    const preload = this.write(
      "peak.cjs",
      `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(report)}, String(process.resourceUsage().maxRSS)));`,
    );
    let printed = "";
    const ms = millisecondsFor(
      () => (printed = this.run([process.execPath, "-r", preload, COPYDESK_FILE, ...args], input)),
    );
    return { printed, ms, megabytes: Number(readFileSync(report, "utf8")) / 1000 };
  }
}

/** Each one's median, with the runs taken in turn so that a busy moment costs them all alike. */
export function mediansOf<Name extends string>(
  runs: Record<Name, () => unknown>,
  rounds: number,
): Record<Name, number> {
  const entries = Object.entries<() => unknown>(runs);
  const warmUps = Math.ceil(rounds / 10);
  const times = Array.from({ length: warmUps + rounds }, () =>
    entries.map(([, run]) => millisecondsFor(run)),
  ).slice(warmUps);
  return Object.fromEntries(
    entries.map(([name], i) => [
      name,
      quantile(
        times.map((round) => round[i] ?? NaN),
        0.5,
      ),
    ]),
  ) as Record<Name, number>;
}

export function ratioRows(medians: Record<string, number>): string[][] {
  const [base = NaN] = Object.values(medians);
  return [
    ["", "ms", "ratio"],
    ...Object.entries(medians).map(([name, ms]) => [
      name,
      ms.toFixed(ms < 10 ? 2 : 0),
      `${(ms / base).toFixed(2)}×`,
    ]),
  ];
}

/** Installs another tool once, outside the checkout, and gives its folder. */
export function installed(name: string, command: (folder: string) => readonly string[]): string {
  const folder = join(tmpdir(), "copydesk-bench-tools", name);
  if (existsSync(join(folder, ".done"))) return folder;
  const [program = "", ...args] = command(folder);
  if (spawnSync(program, args, { stdio: "ignore" }).status !== 0)
    throw new MissingData(`"${[program, ...args].join(" ")}" failed.`);
  writeFileSync(join(folder, ".done"), "");
  return folder;
}

/** Installs a package of conda-forge once, and gives the path of its program. */
export function fromCondaForge(name: string): string {
  const create = ["micromamba", "create", "-y", "--override-channels", "-c", "conda-forge", name, "-p"];
  return join(
    installed(name, (folder) => [...create, folder]),
    "bin",
    name,
  );
}

export function runInRealParts(name: string): void {
  const args = ["vitest", "run", "--config", "bench/real/vitest.config.mts", "--project", name];
  if (spawnSync("npx", args, { cwd: ROOT, stdio: "inherit" }).status !== 0)
    throw new MissingData("See above.");
}
