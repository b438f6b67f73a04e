import { createInterface } from "node:readline";

/** What the user types in answer. Undefined without a terminal, and after Ctrl+C or Ctrl+D. */
export function askUser(question: string): Promise<string | undefined> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return Promise.resolve(undefined);
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    lines.on("close", () => resolve(undefined));
    lines.question(`${question} `, (answer) => {
      resolve(answer.trim());
      lines.close();
    });
  });
}

export const isYes = (answer = ""): boolean => /^y(?:es)?$/i.test(answer);
