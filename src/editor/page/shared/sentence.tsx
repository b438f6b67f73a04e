import type { VNode } from "preact";

const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/;

/** A text whose backticks mark code. */
export function Sentence({ text }: { text: string }): VNode {
  // Splitting gives each span as its fence and then its code.
  return <>{text.split(CODE_SPAN).map((part, i) => [part, null, <code>{part.trim()}</code>][i % 3])}</>;
}
