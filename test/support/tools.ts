// Finds or installs the real programs that the end-to-end tests drive. A tool that cannot be had fails the run.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";

const CLIENT_FOLDER = join(__dirname, "client");
const VSCODE_VERSION = process.env.COPYDESK_TEST_VSCODE ?? "1.114.0";
const CODE_SERVER_VERSION = process.env.COPYDESK_TEST_CODE_SERVER ?? "4.114.0";

export type Editor =
  { kind: "desktop"; executable: string } | { kind: "code-server"; executable: string; chromium: string };

function onPath(name: string) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

function fromDebian(name: string, packages = name) {
  if (!onPath(name) && onPath("apt-get")) {
    const sudo = process.getuid?.() === 0 ? "" : "sudo -n ";
    console.log(`Installing ${name}…`);
    try {
      execSync(
        `${sudo}apt-get update -qq; ${sudo}apt-get install -y -qq --no-install-recommends ${packages}`,
        {
          env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
          stdio: ["ignore", "ignore", "inherit"],
        },
      );
    } catch {
      // Reported below.
    }
  }
  const path = onPath(name);
  if (!path) throw new Error(`The tests need ${name}, and could not install it. Put it on the PATH.`);
  return path;
}

export const ensureWine = () => fromDebian("wine", "wine wine64");

/** Node's build for Windows, from conda-forge. */
export const ensureWindowsNode = () => installWithConda("node.exe", ["nodejs=20"], "win-64");

export const ensureTmux = () => fromDebian("tmux");

/** Always the project's pinned copy, never a `claude` on the PATH. */
export function ensureClient() {
  const scope = join(CLIENT_FOLDER, "node_modules", "@anthropic-ai");
  const manifest = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const pinned = manifest(CLIENT_FOLDER).dependencies["@anthropic-ai/claude-code"];
  const find = () =>
    (existsSync(scope) ? readdirSync(scope).sort() : [])
      .filter((name) => name.startsWith("claude-code-") && manifest(join(scope, name)).version === pinned)
      .map((name) => join(scope, name, process.platform === "win32" ? "claude.exe" : "claude"))
      .find(existsSync);
  if (!find()) {
    console.log(`Installing Claude Code ${pinned}…`);
    execSync("npm ci --ignore-scripts --no-audit --no-fund", { cwd: CLIENT_FOLDER, stdio: "inherit" });
  }
  const client = find();
  if (!client) throw new Error(`The tests need Claude Code ${pinned}, and npm has none for this platform.`);
  return client;
}

export async function ensureEditor(): Promise<Editor> {
  const hasDisplay = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  try {
    if (!hasDisplay) throw new Error("there is no display");
    return { kind: "desktop", executable: await downloadAndUnzipVSCode(VSCODE_VERSION) };
  } catch (error) {
    console.log(`Desktop VS Code cannot run here (${error}). Using code-server ${CODE_SERVER_VERSION}.`);
    return {
      kind: "code-server",
      executable: fromConda("code-server", `code-server=${CODE_SERVER_VERSION}`),
      chromium: fromDebian("chromium"),
    };
  }
}

/** Installs packages of conda-forge, and gives the path of one of their programs. */
export const fromConda = (program: string, ...packages: string[]) =>
  installWithConda(join("bin", program), packages);

function installWithConda(program: string, packages: string[], platform?: string) {
  const name = [...packages, platform ?? []].flat().join("-").replaceAll("=", "-");
  // Outside the checkout, because code-server's launcher cannot cope with a space in its path.
  const prefix = join(tmpdir(), `copydesk-tools-${userInfo().uid}`, name);
  const executable = join(prefix, program);
  if (existsSync(executable)) return executable;
  const conda = ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);
  if (!conda)
    throw new Error(
      `The tests need ${program}, and need micromamba to install it. Put micromamba on the PATH.`,
    );
  console.log(`Installing ${packages.join(", ")}…`);
  execFileSync(
    conda,
    [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      ...(platform ? ["--platform", platform] : []),
      ...packages,
    ],
    { stdio: "inherit" },
  );
  return executable;
}

export const ensurePython = (program: "python" | "ruff" | "mypy") =>
  fromConda(program, "python=3.11", "ruff", "mypy");
