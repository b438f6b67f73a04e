// What the checks that read sentences share.

/** One case-blind pattern from several, each of which starts at the start of a word. */
export function anyOf(...patterns: readonly (RegExp | string)[]): RegExp {
  const sources = patterns.map((pattern) => (typeof pattern === "string" ? pattern : pattern.source));
  return new RegExp(`(?<![\\w'])(?:${sources.join("|")})`, "i");
}

/** The writer says outright that this is reasoning or memory, and not something checked. */
export const MARK_OF_INFERENCE = anyOf(
  /I(?:'m| am)? infer(?:ring|red)?\b|(?:my|an|by) inference\b|inferred\b/,
  /(?:inference|hypothesis|assumption|speculation|conjecture|untested)\b(?:[^.:]{0,40}:|[\])])/,
  /un(?:verified|confirmed|sourced)\b|(?:is|are|remains) (?:still )?untested\b|citation needed/,
  /(?:not|haven't|hasn't|didn't|couldn't|can't|cannot|unable to)(?: yet| been| able to)* (?:verif|confirm|check|test)\w*/,
  /from memory|as I recall|if I (?:recall|remember)|off the top of my head/,
  /(?:this|that) is (?:only |just )?(?:a|my) (?:hypothesis|guess|assumption)|(?:this|that) is speculation/,
);
