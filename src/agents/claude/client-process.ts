import { execFile } from "node:child_process";
import { promisify } from "node:util";

// `ps` does not quote, so a space is taken for a part of the path only before a capital, as in "Jo Doe".
const FOLDER = String.raw`(?:(?:\S| (?=[A-Z(]))*[\\/])?`;
const CLIENT = new RegExp(
  String.raw`^(?:${FOLDER}(?:node|bun)(?:\.exe)? +(?:-\S+ +)*)?${FOLDER}(?:claude(?:\.exe|\.cmd)?|claude-code[\\/]cli\.js)(?= |$)`,
);
const NOT_INTERACTIVE =
  /\s(?:-p|--print)(?:\s|$)|^\s+(?:mcp|plugin|update|install|doctor|auth|setup-token)\b/;

/** Whether a command line is that of Claude Code with a prompt box. */
export function isInteractiveClient(commandLine: string): boolean {
  const [program] = CLIENT.exec(commandLine) ?? [];
  return program !== undefined && !NOT_INTERACTIVE.test(commandLine.slice(program.length));
}

/** For each of the given shells, the processes of Claude Code that it has in the foreground now. Not for Windows, which has no `ps`. */
export async function clientsOfShells(shellPids: readonly (number | undefined)[]): Promise<number[][]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-ww", "-o", "pid=,tty=,stat=,args="], {
    maxBuffer: 1 << 26,
  });
  const processes = Array.from(
    stdout.matchAll(/^ *(\d+) +(\S+) +(\S+) +(.*)$/gm),
    ([, pid, tty, state = "", args = ""]) => ({ pid: Number(pid), tty, state, args }),
  );
  // A "+" marks the foreground, so a client that Ctrl+Z has suspended does not count.
  const clients = processes.filter(({ state, args }) => state.includes("+") && isInteractiveClient(args));
  return shellPids.map((shellPid) => {
    const shell = processes.find(({ pid }) => pid === shellPid);
    return clients.filter(({ tty }) => tty === shell?.tty).map(({ pid }) => pid);
  });
}
