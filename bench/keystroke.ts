import { readFileSync } from "node:fs";
import { TokenCounter } from "../src/assist/tokenizer";
import { millisecondsFor, printTable, quantile } from "./support/figures";

const SIZE = 1_000_000;
const KEYSTROKES = 200;

export function benchKeystroke(): void {
  const texts = {
    "code and comments": readFileSync(require.resolve("typescript/lib/lib.dom.d.ts"), "utf8").slice(0, SIZE),
    "random Chinese, unbroken": randomText(0x4e00, 3000),
    "random letters, unbroken": randomText(0x61, 26),
    "one sentence, repeated": "".padEnd(SIZE, "Fix the failing test and explain why it broke. "),
    "one character, repeated": "漢".repeat(SIZE),
  };
  const rows = Object.entries(texts).map(([name, text]) => {
    const recounts = [1, 2, 3].map(() => millisecondsFor(() => new TokenCounter("current").count(text)));
    const [recount, keystrokes] = [quantile(recounts, 0.5), timeKeystrokes(text)];
    const [median, slow] = [quantile(keystrokes, 0.5), quantile(keystrokes, 0.95)];
    const ratio = `1/${Math.round(recount / median)}`;
    return [name, recount.toFixed(0), `${median.toFixed(2)} / ${slow.toFixed(2)}`, ratio];
  });
  console.log(`Milliseconds to count a million characters, and again after each of ${KEYSTROKES} keystrokes`);
  printTable([["", "recount", "keystroke, median / 95th", "median ratio"], ...rows]);
}

function timeKeystrokes(original: string): number[] {
  const counter = new TokenCounter("current");
  let text = original;
  counter.count(text);
  return Array.from({ length: KEYSTROKES }, (_, index) => {
    const at = Math.floor((index / (KEYSTROKES - 1)) * text.length);
    // `join` gives a flat string, as an editor does. With `+`, the count would pay for building it.
    text = [text.slice(0, at), "x", text.slice(at)].join("");
    return millisecondsFor(() => counter.count(text));
  });
}

function randomText(firstCode: number, alphabetSize: number): string {
  let seed = 1;
  return Array.from({ length: SIZE }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return String.fromCharCode(firstCode + (seed % alphabetSize));
  }).join("");
}
