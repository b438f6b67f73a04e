/** Quotes a word for `sh`, if it needs it. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * A script that runs the installed copy of Copydesk. It tries the runtime that installed it, which may be
 * VS Code's own, and then `node` on the PATH. It never exits with 2, which would block the user's prompt.
 */
export function launcherScript(runtime: string, entry: string): string {
  if (process.platform === "win32") {
    return [
      "@echo off",
      "setlocal",
      "set ELECTRON_RUN_AS_NODE=1",
      `set "RUNTIME=${runtime.replaceAll("%", "%%")}"`,
      'if not exist "%RUNTIME%" set RUNTIME=node',
      '"%RUNTIME%" "%~dp0..\\runtime\\copydesk.js" %*',
      "",
    ].join("\r\n");
  }
  return [
    "#!/bin/sh",
    `runtime=${shellWord(runtime)}`,
    '[ -x "$runtime" ] || runtime=node',
    `ELECTRON_RUN_AS_NODE=1 exec "$runtime" ${shellWord(entry)} "$@"`,
    "",
  ].join("\n");
}
