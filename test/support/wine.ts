// Runs Node's build for Windows under Wine, in a prefix that lasts for one test file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DIST } from "../../scripts/paths";
import { ensureWindowsNode, ensureWine } from "./tools";

export const NODE = "C:\\José 日本\\node.exe";

export class Wine {
  private readonly program = ensureWine();
  private readonly root = mkdtempSync(join(tmpdir(), "cd-wine-"));
  private runs = 0;

  static async start() {
    const wine = new Wine();
    await wine.run(["wineboot", "--init"], { cwd: "" });
    await wine.run(["winecfg", "-v", "win10"], { cwd: "" });
    cpSync(ensureWindowsNode(), wine.local(NODE));
    cpSync(DIST, wine.local("C:\\copydesk"), { recursive: true });
    return wine;
  }

  async stop() {
    // Ends the processes of this prefix, and no others.
    await this.run(["wineboot", "--kill"], { cwd: "" });
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Where a path on drive C lies on this machine. */
  local(path: string) {
    return join(this.root, "prefix", "drive_c", ...path.slice(3).split("\\"));
  }

  write(path: string, contents: object | string) {
    mkdirSync(dirname(this.local(path)), { recursive: true });
    writeFileSync(this.local(path), typeof contents === "string" ? contents : JSON.stringify(contents));
  }

  read(path: string) {
    return readFileSync(this.local(path), "utf8");
  }

  /** The streams are files, because Node under Wine cannot use a Unix pipe. */
  async run(args: string[], { cwd = "C:\\", env = {}, input = "" }) {
    const files = ["in", "out", "err"].map((name) => join(this.root, `${name}-${this.runs++}`));
    writeFileSync(files[0], input);
    const stdio = files.map((file, i) => openSync(file, i === 0 ? "r" : "w"));
    const child = spawn(this.program, args, {
      stdio,
      cwd: cwd ? this.local(cwd) : this.root,
      env: {
        PATH: "/usr/bin:/bin",
        HOME: this.root,
        LANG: "C.UTF-8",
        WINEPREFIX: join(this.root, "prefix"),
        WINEDEBUG: "-all",
        WINEDLLOVERRIDES: "mscoree,mshtml=",
        ...env,
      },
    });
    const [code] = await once(child, "exit");
    stdio.forEach((fd) => closeSync(fd));
    return { code, stdout: readFileSync(files[1], "utf8"), stderr: readFileSync(files[2], "utf8") };
  }
}
