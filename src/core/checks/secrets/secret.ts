import type { Range } from "../../text/range";

export interface Secret extends Range {
  /** Completes "This looks like …". */
  readonly kind: string;
}

/** The range of a match's group named `secret`, or of the whole match. The pattern needs the `d` flag. */
export function secretIn(match: RegExpExecArray, kind: string): Secret {
  const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
  return { start, end, kind };
}
