import { LIMITS } from "../engine/limits";
import { outputTo } from "../runtime/stdio";
import { readText, readTextFile } from "../runtime/text-input";

export const EXIT = { ok: 0, denied: 1, badInput: 2, interrupted: 130 } as const;

export const write = outputTo("stdout");
const writeError = outputTo("stderr");

/** A command's result. */
export function print(line: string): void {
  write(`${line}\n`);
}

/** Everything else, kept apart so that the result can be piped. */
export function tell(line: string): void {
  writeError(`${line}\n`);
}

/** A line that the next one replaces. Only a terminal gets it. */
export function showStatus(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
}

export function readInput(file: string | undefined): Promise<string> {
  if (file !== undefined && file !== "-") return readTextFile(file, LIMITS.text);
  if (process.stdin.isTTY) tell("Type or paste the text, then press Ctrl+D.");
  return readText(process.stdin, "The input", LIMITS.text);
}
