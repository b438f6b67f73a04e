import { LIMITS } from "../core/limits";
import { readText, readTextFile } from "../host/text-input";

export const EXIT = { ok: 0, denied: 1, badInput: 2 } as const;

/** A command's result. */
export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Everything else, kept apart so that the result can be piped. */
export function tell(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function readInput(file: string | undefined): Promise<string> {
  if (file !== undefined && file !== "-") return readTextFile(file, LIMITS.text);
  if (process.stdin.isTTY) tell("Type or paste the text, then press Ctrl+D.");
  return readText(process.stdin, "The input", LIMITS.text);
}
