import { type Range, rangeOf } from "../engine/text/range";

// People put code, commands, output and errors in a prompt with no backticks. This finds them by their look.

const anyOf = (patterns: readonly RegExp[], flags = ""): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const PROGRAM =
  `git|gh|npm|npx|pnpm|yarn|bun|bunx|deno|node|pip3?|pipx|uv|uvx|poetry|python3?|pytest|cargo|rustup|dotnet|mvn|gradle|
  gem|rails|rake|php|composer|docker|podman|kubectl|helm|terraform|aws|gcloud|az|brew|apt|apt-get|dnf|pacman|sudo|systemctl|
  journalctl|curl|wget|ssh|scp|rsync|psql|mysql|sqlite3|cd|ls|rm|mv|cp|mkdir|chmod|chown|grep|rg|sed|awk|echo|tar|cmake|tsc|
  mise|nix|bash|sh|zsh|tmux|vim|nvim`.replace(/\s/g, "");
const SUBCOMMAND =
  `add|apply|branch|build|checkout|clone|commit|compose|config|create|delete|describe|diff|exec|fetch|get|i|init|
  install|logs?|merge|pull|push|rebase|remove|reset|restart|run|stash|start|status|switch|test|uninstall|update|upgrade`.replace(
    /\s/g,
    "",
  );
/** English takes over again at one of these. */
const LINKING_WORD =
  `a|an|the|and|but|or|so|then|to|in|on|for|with|from|is|isnt|was|it|its|that|this|which|when|if|because|
  before|after|again|first|fails?|failed|gives|says|does|doesnt|did|should|keeps|still|not|please|what|why|how|we|you|my`.replace(
    /\s/g,
    "",
  );
const ARGUMENTS = String.raw`(?: +(?!(?:${LINKING_WORD})(?![\w./=-]))\S+(?<![a-z][,.?!;]))*(?: +(?!(?:${LINKING_WORD})\b)\S+)?`;

/** A command within a sentence: after a word that introduces one, with a known subcommand, or with a flag. */
const COMMAND = new RegExp(
  [
    String.raw`(?<=^|: |\b(?:[Rr]un|[Rr]an|[Rr]unning|[Ee]xecute|[Tt]ry|[Tt]ried|[Tt]yped?|do|did) )(?:${PROGRAM})(?= )`,
    String.raw`\b(?:${PROGRAM}) (?:${SUBCOMMAND})\b`,
    String.raw`\b(?:go (?:get|mod|run|test|build|install)|cargo|sudo)(?= )`,
    String.raw`(?<!\S)[a-z][\w.-]{0,40} --?[a-zA-Z]\S*`,
  ]
    .map((start) => start + ARGUMENTS)
    .join("|"),
  "g",
);

/** From one of these to the end of the line is a program's message, or a query. */
const MESSAGE = anyOf([
  /\b(?:\w*(?:[Ee]rror|ERROR|Exception|[Ww]arning)|ERR|WARN|WARNING|FATAL|[Ff]atal|panic|[Ff]ailed|FAILED|FAIL)(?: ?\[?[A-Z]*\d+\]?)?[:!](?: |\t)/,
  /\b(?:[A-Z]\w+(?:Error|Exception)|ERROR|FATAL|E[A-Z]{4,}:)(?= )/,
  /\b(?:Permission denied|Access denied|Segmentation fault|Connection (?:refused|reset|timed out))\b/,
  /\b(?:says|said|prints|printed|shows|outputs?|returns|throws|get|got|getting|message|logs?) ?: /,
  /\b(?:SELECT|INSERT INTO|DELETE FROM|(?:CREATE|ALTER|DROP) (?:TABLE|INDEX)|UPDATE \w+ SET|WHERE) /,
  /\bselect (?:\*|\w+(?:, ?\w+)*) from \w+(?:;|$| where | join | limit | order by )/,
]);

/** The name that an error is about, and names and expressions within a sentence. */
const INLINE_CODE = anyOf(
  [
    /\b\w+:? (?:is not (?:defined|a function|recognized|installed|a valid)|does not exist|(?:command )?not found|is undefined|undeclared|already exists)/,
    /\b(?:no such|unknown|undefined|unresolved|unrecognized|undeclared|invalid|cannot (?:find|resolve|read)|could not (?:find|resolve)|has no) (?:column|table|module|name|variable|method|function|property|attribute|field|key|option|command|symbol|reference(?: to)?|import|package|host|file|identifier|type):? \w+/,
    /\b(?:no module named|command not found:?|undefined:) \w+/,
    /\b(?:named|(?:function|method|class|variable|column|table|field|file|folder|branch|package|one|it's) called) \w+/,
    /\bfor \w+ in [\w.]+[(:]\S*/,
    /\b\w+ (?:[-+:=!<>]?==?|=>|&&|\|\|) \w+/,
  ],
  "gi",
);

const CODE_LINE = anyOf([
  /^(?:\t| {2,})(?![\s]|[-*+•] |\d+[.)] )/, // indented, but not an item of a list
  /\S(?:\t| {3,})\S|[^\s.?!,:] {2,}\S.*[^\s.?!,:] {2,}\S.*[^\s.?!,:] {2,}\S|[│┃║─━═]| \| /, // columns
  /^\s*(?:[$%❯➜λ⎿✓✔✗✘×] |>>> |PS [A-Z]:|[A-Z]:\\\S*>|[\w.-]{1,40}@[\w.-]{1,80}[:$#]|\/\/|\/\*|#!|#(?:include|define|if)|@@ |(?:\+\+\+|---) \S|[+-](?:\t| {2,}|[a-z]))/,
  /^\s*(?:\[?\d{4}[-/]\d\d[-/]\d\d|\[?\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:\d\d|\[[\w .:-]+\] (?<!\[[ x]\] |#\d+\] )|(?:INFO|DEBUG|TRACE|WARN|PASS|FAIL|npm (?:ERR|WARN|error|warn))\b)/,
  /^\s*(?:\S+[:(]\d+(?:[:,]\d+)?\)?:|at \S+ \(|Traceback |File ".*", line|(?:GET|POST|PUT|PATCH|DELETE) \/)/,
  /^\s*(?:FROM|RUN|COPY|ADD|CMD|ENV|ARG|WORKDIR|EXPOSE|ENTRYPOINT|USER|VOLUME|LABEL) (?![A-Z]+\b)/,
  /^\s*(?:def|fn|func|function|class|struct|enum|interface|impl) \w+ ?[(:{<]|^\s*(?:const|let|var|val|export|type) \w+ ?[=:]/,
  /^\s*(?:import [\w.]+(?: as \w+|(?:, \w+)*)$|import .* from ["']|from [\w.]+ import |(?:package|return|raise|require|use|using) [\w.:]+;?$)/,
  /^\s*(?:for \w+(?:, ?\w+)? in \S+(?: \S+)*(?::|; do)|(?:if|elif|while|with|except) (?:not )?\S+(?: (?:in|is|as|not|and|or|[<>]) \S+)*:|else:|try:)$/,
  /^\s*(?:- )?[a-z_"'][\w.\-"']*: ?\S*$|^\s*[\w.[\]$]+ ?[-+:]?= ?\S/, // a key with its value, or an assignment
  /[{}]\s*$|[\w)\]"'];\s*$|\w\($|^[\w.]+\(.*\)$|^\s*[{}]|^\s*<\/?[a-zA-Z!][^<>]*>|\) ?(?:\{|=>|->)/,
]);

const INTRODUCES_OUTPUT = /\b(?:errors?|output|logs?|says|get|got|code|trace|message):$/i;

/** After code or output, the writer's own words start like this. */
const REQUEST =
  /^(?:i|i'm|im|we|you|it|its|it's|this|that|these|please|pls|can|could|would|should|how|why|what|whats|what's|where|when|which|is|are|does|do|any|also|and|but|so|now|then|fix|explain|help|make|lets|let's)\b(?! not\b)|\?$/i;

/** No sentence is this long, and the patterns would be slow on it. */
const LONGEST_PROSE_LINE = 5000;

/** The parts of a prompt that look like code, a command, output or an error. They may overlap. */
export function findCodeLike(text: string): Range[] {
  // A paragraph is a run of lines that are not empty.
  return [...text.matchAll(/.+(?:\r?\n.+)*/g)].flatMap((paragraph) => {
    const lines = Array.from(paragraph[0].matchAll(/.+/g), (line) => ({
      text: line[0].trimEnd(),
      start: paragraph.index + line.index,
    }));
    return codeLikeIn(lines);
  });
}

function codeLikeIn(lines: readonly { readonly text: string; readonly start: number }[]): Range[] {
  const ranges: Range[] = [];
  let isInOutput = false;
  for (const [i, { text, start }] of lines.entries()) {
    const end = start + text.length;
    const above = lines[i - 1];
    // Output has lines that look like anything. It lasts until an empty line, or a request.
    const isCode: boolean =
      (isInOutput && text !== "" && !REQUEST.test(text)) ||
      text.length > LONGEST_PROSE_LINE ||
      CODE_LINE.test(text);
    const message: RegExpExecArray | null = isCode ? null : MESSAGE.exec(text);
    const parts: RegExpExecArray[] = isCode ? [] : [...text.matchAll(COMMAND), ...text.matchAll(INLINE_CODE)];
    const isUnderComment = isCode && above?.text.startsWith("#");

    if (isCode) ranges.push({ start, end });
    if (message) ranges.push({ start: start + message.index, end });
    if (above && (isUnderComment || areAligned(above.text, text))) ranges.push({ start: above.start, end });
    ranges.push(...parts.map((part) => rangeOf(part, start)));
    isInOutput = isCode || message !== null || parts[0]?.[0] === text || INTRODUCES_OUTPUT.test(text);
  }
  return ranges;
}

/** Two rows of a table: a cell starts in the same column of both, after a gap in at least one. */
function areAligned(above: string, below: string): boolean {
  const startsCell = (row: string, column: number): boolean => /^ \S/.test(row.slice(column - 1, column + 1));
  const sharesColumn = (row: string, other: string): boolean =>
    [...row.matchAll(/(?<=\S) {2,}(?=\S)/g)].some((gap) => startsCell(other, rangeOf(gap).end));
  return sharesColumn(above, below) || sharesColumn(below, above);
}
