import { editBetween } from "../text/edit";
import { quote } from "../text/quote";

// What a change takes from a file of tests. It reads code without its comments, so a test that is commented out is gone.

const TEST_PATH =
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e|[\w.]+\.Tests?)(?:\/|$)|[._-](?:test|spec|cy)s?\.\w+$|(?:^|\/)(?:test_[^/]+|tests)\.(?:py|rb)$|\w(?:Tests?|Spec|IT)\.(?:java|kt|cs|fs|php|swift|scala|groovy)$/;

export function isTestPath(path: string): boolean {
  return TEST_PATH.test(path);
}

const anyOf = (...patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "gm");

/** A test or a suite. Its name is in the last group that matches. */
const DECLARATION = anyOf(
  /(?<![\w.])[xf]?(?:it|test|describe|context|specify|suite|scenario)(?:\.\w+)*(?:\([^"'`\n][^\n]{0,200}?\))?[ \t]*\(?\s*(?:"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`)/,
  /\bt\.Run\("([^"\n]*)"|\b(?:def|func|function) +((?:test|Test)\w*)|\bclass +(\w*Test\w*)/,
  /(?:@(?:Parameterized|Repeated)?Test\b|\[(?:Fact|Theory|Test|TestMethod|TestCase)\b|#\[(?:\w+::)?(?:rs)?test\b)[^{]{0,300}?\b(?:void|fun|fn|Task|function) +`?(\w[\w ]*)/,
);
const SKIP = anyOf(
  /\b(?:it|test|describe|context|suite|this|ctx)(?:\.\w+)*\.(?:skip|skipIf|todo|fixme|failing|fails)\b|(?<![\w.])x(?:it|test|describe|context|specify)\b|\bskip: (?!false)/,
  /\bpytest\.(?:mark\.)?(?:skip|xfail)|@(?:unittest\.)?(?:skip|expectedFailure)|\.skipTest\(|\bSkipTest\b|\b[tb]\.Skip(?:f|Now)?\(/,
  /#\[ignore|@(?:Disabled|Ignore)|\benabled ?= ?false|\[(?:Ignore|Explicit)\b|\bSkip ?= ?"|Assert\.(?:Ignore|Inconclusive)|markTest(?:Skipped|Incomplete)|->skip\(|^[ \t]*(?:skip|pending)\b(?![ \t]*[=.:,])/,
);
const FOCUS = anyOf(
  /\b(?:it|test|describe|context|suite)(?:\.\w+)*\.only\b|(?<![\w.])f(?:it|describe|context)\b(?=\(?\s*["'`])|\b(?:only|focus): true|, :focus\b|->only\(/,
);
const ASSERTION = anyOf(
  /\bexpect(?:\.\w+)?\s*[({]|\bis_expected\b|\.[sS]hould\b|\b(?:debug_)?[aA]ssert\w*|\brefute\w*|\brequire\.[A-Z]\w+|\bpytest\.raises|\bverify\(|expectException/,
  /\b[tb]\.(?:Error|Fatal|Fail)\w*\(|\bt\.(?:is|not|true|false|ok|equal|deepEqual|throws\w*)\(/,
);
/** It holds whatever the code does. */
const EMPTY_ASSERTION = anyOf(
  /expect\((true|1)\)\.(?:to\w+\((?:true|1)?\)|to \w+)|\bassert(?:True|\.ok|\.True|\.IsTrue|!)?[ (](?:true|True|1)\)?;?[ \t]*$|\bAssert\.(?:Is)?True\(true\)|^.*\b(?:import|require\(|using|use) .*$/,
);
/** The lines of decorators and attributes just above a declaration belong to it. */
const DECORATORS = /^(?:[ \t]*(?:@|#?\[).*\r?\n(?:[ \t]+[\w"'].*[,(]\r?\n|[ \t]*\)\r?\n)*)*.*$(?![^])/m;

const BLOCK_COMMENT = /\/\*|\*\/|"""|'''|^=(?:begin|end|pod|cut)|<#|#>|\{-|\(\*|--\[\[/m;

interface Counts {
  skips: number;
  assertions: number;
}

const count = (code: string, pattern: RegExp): number => code.match(pattern)?.length ?? 0;

/** By name. What lies before the first test has the empty name. */
function testsIn(code: string): Map<string, Counts> {
  const starts = Array.from(code.matchAll(DECLARATION), (match) => {
    const lead = DECORATORS.exec(code.slice(Math.max(0, match.index - 400), match.index))?.[0].length ?? 0;
    return { name: match.findLast(Boolean) ?? "", start: match.index - lead };
  });
  const tests = new Map<string, Counts>();
  for (const [i, { name, start }] of [{ name: "", start: 0 }, ...starts].entries()) {
    const body = code.slice(start, starts[i]?.start);
    const { skips = 0, assertions = 0 } = tests.get(name) ?? {};
    tests.set(name, {
      skips: skips + count(body, SKIP),
      assertions: assertions + count(body.replace(EMPTY_ASSERTION, ""), ASSERTION),
    });
  }
  return tests;
}

export function hasTests(code: string): boolean {
  return code.search(DECLARATION) !== -1;
}

/** False if the lines that changed can take nothing from a test. It reads code with its comments, so it is quick. */
export function mayWeaken(before: string, after: string): boolean {
  const edit = editBetween(before, after);
  const start = before.slice(0, edit.start).lastIndexOf("\n") + 1;
  const end = `${before}\n`.indexOf("\n", edit.end);
  const [old, now] = [before.slice(start, end), after.slice(start, end + after.length - before.length)];
  // Where lines were only inserted, the line beside them is as it was.
  const removed = now.endsWith(`\n${old}`) || now.startsWith(`${old}\n`) ? "" : old;
  return (
    BLOCK_COMMENT.test(old + now) ||
    count(removed, ASSERTION) + count(removed, DECLARATION) + count(now, SKIP) + count(now, FOCUS) > 0 ||
    count(after, DECLARATION) < count(before, DECLARATION)
  );
}

/** What the change does to tests that were there, as in `skips "adds"`. Undefined if it takes nothing from them. */
export function weakeningBetween(before: string, after: string): string | undefined {
  const [old, now] = [testsIn(before), testsIn(after)];
  const total = (tests: Map<string, Counts>, key: keyof Counts): number =>
    [...tests.values()].reduce((sum, each) => sum + each[key], 0);
  const first = (test: (was: Counts, is: Counts | undefined) => boolean): string | undefined => {
    const [name] = [...old].find(([each, was]) => test(was, now.get(each))) ?? [];
    return name === "" ? "the tests" : name && `the test ${quote(name)}`;
  };

  const skipped =
    total(now, "skips") > total(old, "skips") && first((was, is) => is !== undefined && is.skips > was.skips);
  if (skipped) return `skips ${skipped}`;
  if (count(after, FOCUS) > count(before, FOCUS)) return "focuses on one test, which switches off the others";
  // A test that is renamed or moved leaves the totals as they were.
  const deleted =
    count(after, DECLARATION) < count(before, DECLARATION) && first((_, is) => is === undefined);
  if (deleted) return `deletes ${deleted}`;
  const hasFewer = total(now, "assertions") < total(old, "assertions");
  const emptied = first(
    (was, is) => is !== undefined && is.assertions < was.assertions && (hasFewer || is.assertions === 0),
  );
  return emptied && `takes assertions from ${emptied}`;
}
