// Starts a real VS Code in a scratch home: the desktop build where it runs, else code-server in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { resolveCliPathFromVSCodeExecutablePath, runTests } from "@vscode/test-electron";
import { _electron, chromium } from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";
import { ROOT, VSIX } from "../../scripts/paths";
import { execute, type Scratch } from "./scratch";
import type { Editor } from "./tools";
import { until } from "./wait";

/** For each step of starting an editor, which is slow on a busy machine. */
export const START_MS = 120_000;

const SETTINGS = {
  "security.workspace.trust.enabled": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  // A returning user. A test of the first run sets this to true.
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "files.autoSave": "off",
  "editor.editContext": false,
  "terminal.integrated.gpuAcceleration": "off",
};
const MACHINE_SETTINGS = /openOnInstall$|^copydesk\.(?:route|claudeCommand)$/;
const QUIET_BROWSER = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

/** code-server reads a setting of machine scope from the second file, and all others from the first. */
export function writeSettings(box: Scratch, settings: object, profile = "data") {
  const all = { ...SETTINGS, ...settings };
  const ofMachine = Object.entries(all).filter(([name]) => MACHINE_SETTINGS.test(name));
  box.write(join(box.root, profile, "User", "settings.json"), all);
  box.write(join(box.root, profile, "Machine", "settings.json"), Object.fromEntries(ofMachine));
}

function prepare(box: Scratch, settings: object, profile = "data") {
  const editor = inject("editor");
  writeSettings(box, settings, profile);
  const display = Object.entries(process.env).filter(([name]) =>
    /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|SystemRoot)$/.test(name),
  );
  return {
    editor,
    args: [
      "--user-data-dir",
      join(box.root, profile),
      "--extensions-dir",
      join(box.root, "extensions"),
      "--disable-telemetry",
    ],
    env: {
      ...(Object.fromEntries(display) as Record<string, string>),
      ...box.env,
      XDG_RUNTIME_DIR: box.root,
      EXTENSIONS_GALLERY: "{}",
      VSCODE_CLI: "1", // Keeps VS Code from taking its environment from a login shell.
      PATH: dirname(editor.executable) + delimiter + box.env.PATH, // code-server needs its own Node.
    },
  };
}

async function startCodeServer(
  box: Scratch,
  editor: Extract<Editor, { kind: "code-server" }>,
  args: string[],
  env: Record<string, string>,
) {
  const options = [
    "--bind-addr",
    "127.0.0.1:0",
    "--auth",
    "none",
    "--disable-update-check",
    "--disable-proxy",
  ];
  // The shell ends its own process group when its input closes, so the server cannot outlive the tests.
  const server = spawn(
    "sh",
    ["-c", '"$@" & read -r _; kill -KILL 0', "sh", editor.executable, ...args, ...options],
    { env, detached: true },
  );
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (data) => (output += data));
  onTestFinished(async () => void (await Promise.all([once(server, "exit"), server.stdin.end()])));

  const browser = await chromium.launch({
    executablePath: editor.chromium,
    env: box.env,
    args: QUIET_BROWSER,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const listening = /listening on http:\/\/(127\.0\.0\.1:\d+)/;
  const address = listening.exec(await until(() => output, listening, START_MS))?.[1];
  const visit = (folder: string, paths: Record<string, string> = {}) => {
    const payload = Object.entries(paths).map(([key, path]) => [
      key,
      `vscode-remote://${address}${pathToFileURL(path).pathname}`,
    ]);
    return page.goto(
      `http://${address}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`,
      { timeout: START_MS },
    );
  };
  return { page, visit };
}

export async function runEditorCommand(box: Scratch, ...words: string[]) {
  const { editor, args, env } = prepare(box, {});
  const cli =
    editor.kind === "desktop" ? resolveCliPathFromVSCodeExecutablePath(editor.executable) : editor.executable;
  const outcome = await execute(cli, [...args, ...words], { env, shell: process.platform === "win32" });
  expect(outcome).toMatchObject({ code: 0 });
}

export async function installVsix(box: Scratch) {
  const vsix = join(box.root, "copydesk.vsix");
  copyFileSync(VSIX, vsix);
  await runEditorCommand(box, "--install-extension", vsix);
}

/** Opens a folder, and gives the window's page. Each folder has a profile, and so a process, of its own. */
export async function launch(box: Scratch, settings: object, folder = box.project) {
  const { editor, args, env } = prepare(
    box,
    settings,
    folder === box.project ? "data" : `data-${basename(folder)}`,
  );
  if (editor.kind === "desktop") {
    const app = await _electron.launch({
      executablePath: editor.executable,
      args: [...args, "--no-sandbox", folder],
      env,
    });
    onTestFinished(() => app.close());
    return app.firstWindow();
  }
  const { page, visit } = await startCodeServer(box, editor, args, env);
  await visit(folder);
  return page;
}

/** Runs a suite inside the extension host, and gives its exit code and its log. */
export async function runInExtensionHost(box: Scratch, extensionTestsPath: string) {
  const { editor, args, env } = prepare(box, {});
  const paths = { extensionDevelopmentPath: ROOT, extensionTestsPath };
  if (editor.kind === "desktop") {
    const options = {
      ...paths,
      vscodeExecutablePath: editor.executable,
      launchArgs: [box.project, ...args],
      extensionTestsEnv: env,
    };
    return { code: await runTests(options), log: "" };
  }
  const { page, visit } = await startCodeServer(box, editor, args, env);
  const outcome: { code?: number; log: string } = { log: "" };
  await page.exposeFunction(
    "codeAutomationLog",
    (_: string, parts: unknown[]) => (outcome.log += `${parts.join(" ")}\n`),
  );
  await page.exposeFunction("codeAutomationExit", (code: number) => (outcome.code = code));
  await visit(box.project, paths);
  // If it hangs, the error has the log, which names the check that was running.
  await until(() => (outcome.code === undefined ? outcome.log : "exited"), "exited", 2 * START_MS);
  return outcome;
}
