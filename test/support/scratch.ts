import { execFile, execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { DIST } from "../../scripts/paths";
import type { HostRecord } from "../../src/runtime/protocol/hosts";
import { until } from "./wait";

export interface Outcome {
  code: number | string;
  stdout: string;
  stderr: string;
}

export function execute(file: string, args: string[], options: object, input: string | Buffer = "") {
  return new Promise<Outcome>((done) => {
    const settings = { timeout: 90_000, killSignal: "SIGKILL", maxBuffer: 1 << 28, ...options } as const;
    const child = execFile(file, args, settings, (error, stdout, stderr) =>
      done({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** A home and a project that last for one test. Nothing run in them inherits this machine's environment. */
export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "cd-")));
  readonly project = join(this.root, "project");
  /** First on the PATH. */
  readonly bin = join(this.root, "bin");
  readonly home: string;
  readonly config: string;
  readonly env: Record<string, string>;

  constructor(rules?: object | string, homeName = "home") {
    this.home = join(this.root, homeName);
    this.config = join(this.home, ".claude");
    const temporary = join(this.root, "tmp");
    for (const folder of [this.config, this.project, temporary]) mkdirSync(folder, { recursive: true });
    this.env = {
      HOME: this.home,
      CLAUDE_CONFIG_DIR: this.config,
      TMPDIR: temporary,
      PATH: [this.bin, "/usr/bin", "/bin"].join(delimiter),
      LANG: "C.UTF-8",
      TZ: "UTC",
    };
    // Whatever this machine has installed, `claude` never reaches it.
    this.setProgram("claude", "exit 127");
    if (rules) this.setRules(rules);
    // A headless host exits by itself once its record is gone. Until then it may still write its log.
    onTestFinished(
      async () =>
        void (await until(() =>
          rm(this.root, { recursive: true, force: true }).then(
            () => true,
            () => false,
          ),
        )),
    );
  }

  /** A relative path is inside the project. An object is written as JSON. */
  write(path: string, contents: object | string) {
    const file = resolve(this.project, path);
    mkdirSync(dirname(file), { recursive: true });
    const isRaw = typeof contents === "string" || Buffer.isBuffer(contents);
    writeFileSync(file, isRaw ? contents : JSON.stringify(contents, null, 2));
    return file;
  }

  setProgram(name: string, script: string) {
    chmodSync(this.write(join(this.bin, name), `#!/bin/sh\n${script}\n`), 0o755);
  }

  read(path: string) {
    return readFileSync(resolve(this.project, path), "utf8");
  }

  get ruleFile() {
    return join(this.config, "copydesk.json");
  }

  get settingsFile() {
    return join(this.config, "settings.json");
  }

  /** Writes Claude Code's prompt history, oldest first. */
  setHistory(...rows: (string | object)[]) {
    const lines = rows.map((row) => ({
      pastedContents: {},
      timestamp: 1_800_000_000_000,
      project: this.project,
      ...(typeof row === "string" ? { display: row } : row),
    }));
    this.write(join(this.config, "history.jsonl"), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }

  git(...args: string[]) {
    const options = { cwd: this.project, env: this.env, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@t.test", ...args], options);
  }

  setRules(rules: object | string) {
    this.write(this.ruleFile, rules);
  }

  /** Runs the built command. */
  copydesk(args: string[], input: string | Buffer = "", { cwd = ".", env = {} } = {}) {
    const options = { cwd: resolve(this.project, cwd), env: { ...this.env, ...env } };
    return execute(process.execPath, [join(DIST, "copydesk.js"), ...args], options, input);
  }

  async check(input: string, args: string[] = [], options = {}) {
    const outcome = await this.copydesk(["check", "--json", ...args], input, options);
    return { ...outcome, ...JSON.parse(outcome.stdout) };
  }

  /** The answer of `copydesk hook`, or undefined if it printed nothing. */
  async hook(event: object) {
    const input = JSON.stringify({ session_id: "s1", cwd: this.project, ...event });
    const { code, stdout, stderr } = await this.copydesk(["hook"], input);
    if (code !== 0 || stderr) throw new Error(`copydesk hook exited with ${code}: ${stderr}`);
    return stdout ? JSON.parse(stdout) : undefined;
  }

  hosts(): HostRecord[] {
    const folder = join(this.config, "copydesk", "hosts");
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
    return names.map((name) => JSON.parse(this.read(join(folder, name))));
  }
}
