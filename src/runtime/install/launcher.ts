import { dirname, join } from "node:path";
import { hookAnswer } from "../../agents/hook-json/answers";
import { EVENTS_THAT_SHOW_NOTICES, SESSION_KEY } from "../../agents/hook-json/caller";
import { sha256 } from "../files";
import { launcherPath } from "../protocol/places";

// The launcher runs the installed copy of Copydesk. It tries the runtime that installed it, which may be
// VS Code's own, and then `node` on the PATH. It never exits with 2, which would block the user's prompt.

const NO_NODE_NOTICE =
  "Your rules are not being applied, because the Node.js that installed Copydesk is gone, and there is none on the PATH. Install Node.js, or connect again.";
const NOT_ASCII = /[^ -~]/;

/** A file to install. */
interface InstalledFile {
  readonly path: string;
  readonly contents: string;
}

/** Quotes a word for `sh`, if it needs it. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The launcher, last, after any files that it reads. */
export function launcherFiles(configDir: string, entry: string): InstalledFile[] {
  const path = launcherPath(configDir);
  return process.platform === "win32"
    ? batchFiles(path, process.execPath)
    : [{ path, contents: shellScript(process.execPath, entry) }];
}

function shellScript(runtime: string, entry: string): string {
  // An AppImage's files vanish when it exits, so the image itself is the last resort.
  const { APPIMAGE: image, APPDIR: mount = "\0" } = process.env;
  const fallback = image && runtime.startsWith(mount) ? shellWord(image) : "";
  return [
    "#!/bin/sh",
    `runtime=${shellWord(runtime)}`,
    `[ -x "$runtime" ] || runtime=$(command -v node) || runtime=${fallback}`,
    `[ ! -x "$runtime" ] || ELECTRON_RUN_AS_NODE=1 exec "$runtime" ${shellWord(entry)} "$@"`,
    `[ "$1" = hook ] || { echo ${shellWord(NO_NODE_NOTICE)} >&2; exit 127; }`,
    "# The user is told once a session, by an event whose message is shown.",
    `event=$(head -c 4000); cat >/dev/null`,
    `case $event in ${EVENTS_THAT_SHOW_NOTICES.map((name) => `*'"${name}"'*`).join("|")}) ;; *) exit 0 ;; esac`,
    `session=$(printf %s "$event" | sed -n 's/.*"${SESSION_KEY}": *"\\([A-Za-z0-9_-]*\\).*/\\1/p')`,
    'told="${TMPDIR:-/tmp}/copydesk-no-node-$session"',
    `[ -d "$told" ] || { mkdir "$told" 2>/dev/null; echo ${shellWord(noticeJson())}; }`,
    "",
  ].join("\n");
}

function noticeJson(): string {
  return JSON.stringify(hookAnswer("", { notices: [NO_NODE_NOTICE] }));
}

/**
 * cmd.exe reads a batch file in the console's code page, so the file holds only ASCII. Each other part of the
 * runtime's path is the name of an empty file beside it, which `for` reads without any conversion.
 */
function batchFiles(path: string, runtime: string): InstalledFile[] {
  const names: InstalledFile[] = [];
  const lookups: string[] = [];
  const parts = runtime.split("\\").map((part) => {
    if (!NOT_ASCII.test(part)) return part.replaceAll("%", "%%");
    const id = sha256(part).slice(0, 8);
    names.push({ path: join(dirname(path), "names", id, part), contents: "" });
    lookups.push(`pushd "%~dp0names\\${id}"`, `for %%F in (*) do set "NAME_${id}=%%F"`, "popd");
    return `%NAME_${id}%`;
  });
  const script = [
    "@echo off",
    "setlocal",
    "set ELECTRON_RUN_AS_NODE=1",
    ...lookups,
    `set "RUNTIME=${parts.join("\\")}"`,
    'if not exist "%RUNTIME%" for %%F in (node.exe) do set "RUNTIME=%%~$PATH:F"',
    "if not defined RUNTIME goto gone",
    '"%RUNTIME%" "%~dp0..\\runtime\\copydesk.js" %*',
    "exit /b %errorlevel%",
    ":gone",
    'if "%~1"=="hook" goto tell',
    `echo ${NO_NODE_NOTICE} 1>&2`,
    "exit /b 127",
    ":tell",
    `findstr ${EVENTS_THAT_SHOW_NOTICES[0]} >nul && echo ${noticeJson()}`,
    "exit /b 0",
    "",
  ];
  return [...names, { path, contents: script.join("\r\n") }];
}
