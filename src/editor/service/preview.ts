import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import { routeStatus } from "../../agents/claude/doctor/obstacles";
import { Listing } from "../../config/listing";
import { entriesById, mergedValue } from "../../config/merge";
import type { Problem } from "../../config/problem";
import { resolveConfig, type ResolvedConfig } from "../../config/resolve";
import { rulesOn } from "../../engine/config";
import { previewNudge } from "../../engine/nudges/preview";
import { reachOfRule } from "../../engine/reach";
import { exampleFrom, type Grade, gradeExample, reviewExample } from "../../engine/review/examples";
import { toReport } from "../../engine/review/report";
import { review, reviewOn } from "../../engine/review/review";
import type { Rule } from "../../engine/rule";
import { OFFLINE_CONTEXT } from "../../runtime/offline-context";
import { type ExampleScores, type Preview, type PreviewRequest, SECTIONS } from "../messages";
import { withChanges } from "./changes";
import { filesOf, type OpenRuleFile, stackOf } from "./stack";

/** The open file's rules on top of the layers beneath it. */
export async function configOf(open: OpenRuleFile): Promise<ResolvedConfig> {
  const { beneath, own } = await stackOf(open);
  return resolveConfig(filesOf(beneath, own));
}

/** Runs the file's rules on a sample, as they would be after the form's changes. */
export async function previewRules(open: OpenRuleFile, request: PreviewRequest): Promise<Preview> {
  const { sample, channel, changes, edited } = request;
  const text = withChanges(open.text, changes);
  const { beneath, own, root } = await stackOf({ ...open, text });
  const config = resolveConfig(filesOf(beneath, own));
  const problems = problemsOfEdited(
    text,
    config.problems.filter(({ file }) => file === open.path),
    request,
  );
  const isEdited = (section: string) => (each: { id: string }) =>
    edited?.section === section && each.id === edited.id;
  const [rule, nudge] = [config.rules.find(isEdited("rules")), config.nudges.find(isEdited("nudges"))];

  const rules = rulesOn(config, channel).filter(({ kind }) => kind !== "judge");
  const verdict = await reviewOn(channel, sample, rules, {
    ...OFFLINE_CONTEXT,
    tools: CLAUDE_TOOL_NAMES,
    ignoresConditions: true,
  });
  const report = toReport(verdict);
  if (!rule) return { sample, report, problems, nudge: nudge && previewNudge(nudge) };

  const reach = reachOfRule(rule, (await routeStatus(open.configDir, root)).capabilities);
  const hasFailed = verdict.findings.some((finding) => finding.isFailure && finding.rule === rule.id);
  const example =
    hasFailed || rule.kind === "judge" || !sample
      ? undefined
      : exampleFrom(await review(sample, [rule], OFFLINE_CONTEXT));
  return { sample, report, problems, rule: { reach, example, grades: await gradesOf(rule) } };
}

function problemsOfEdited(
  text: string,
  problems: readonly Problem[],
  { edited, changes: [change] }: PreviewRequest,
): readonly Problem[] {
  if (!edited || !change || problems.length === 0) return [];
  const listing = new Listing(text, problems);
  if (edited.section === "settings") {
    const ofEntries = new Set(
      SECTIONS.flatMap((section) => listing.entries(section).flatMap((entry) => entry.problems)),
    );
    return problems.filter((problem) => !ofEntries.has(problem));
  }
  if (change.kind === "set" && change.value === undefined) return [];
  const entry = listing
    .entries(edited.section)
    .findLast(({ path }) => change.path.every((step, i) => step === path[i]));
  // A new name that a later entry has already is reported on that one.
  const twins = listing
    .entries(edited.section)
    .filter(({ value }) => edited.id !== undefined && value.id === edited.id);
  return [...new Set([entry ?? [], twins].flat().flatMap((each) => each.problems))];
}

/** A rule that hangs costs one deadline, and not one for each example. */
async function gradesOf(rule: Rule): Promise<Grade[]> {
  const grades: Grade[] = [];
  for (const example of rule.kind === "judge" ? [] : (rule.examples ?? []))
    grades.push(
      grades.find(({ failure }) => failure) ??
        gradeExample(example, await reviewExample(example, rule, OFFLINE_CONTEXT)),
    );
  return grades;
}

/** Grades the examples of a file's rules, and again only those of the rules that have changed. */
export class ExampleGrader {
  private known = new Map<string, Grade[]>();

  async scores(open: OpenRuleFile): Promise<ExampleScores> {
    const { beneath, own } = await stackOf(open);
    const files = filesOf(beneath, own);
    const written = entriesById(files, "rules");
    const known = new Map<string, Grade[]>();
    const scores: ExampleScores[number][] = [];
    for (const rule of resolveConfig(files).rules.filter(({ examples }) => examples)) {
      const key = JSON.stringify([rule.id, mergedValue(written.get(rule.id) ?? [])]);
      const grades = this.known.get(key) ?? (await gradesOf(rule));
      known.set(key, grades);
      if (grades.length > 0)
        scores.push({
          id: rule.id,
          passed: grades.filter(({ passes }) => passes).length,
          total: grades.length,
        });
    }
    this.known = known;
    return scores;
  }
}
