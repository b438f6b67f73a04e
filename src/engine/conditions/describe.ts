import { wordsOf } from "../checks/patterns";
import { EFFECTS } from "../shell/effects";
import { listOf } from "../shell/match";
import { alternatives } from "../text/quote";
import type { Conditions } from "./conditions";

const code = (value: string | readonly string[] | undefined): string =>
  alternatives(listOf(value).map((each) => `\`${each}\``));

/** A `when` in plain words for the model, such as "when you run `git commit`, unless `npm test` has passed…". A raw pattern is left out. */
export function describeConditions(when: Conditions = {}): string {
  const own = clausesOf(when).join(" and ");
  const exception = when.not ? describeConditions(when.not).replace(/^when /, "") : "";
  return [own && `when ${own}`, exception && `unless ${exception}`].filter(Boolean).join(", ");
}

function clausesOf(when: Conditions): string[] {
  const { tool, runs, writes, exists, passed, ran, read, changed, asked, branch, agent, shorterThan } = when;
  const verb = exists === undefined ? "create, change or delete" : exists ? "change or delete" : "create";
  const topic = asked && wordsOf(asked);
  return [
    tool && !runs && !when.matches && `you use the tool ${code(tool)}`,
    runs && `you run ${code(runs)}${when.with ? ` with ${code(when.with)}` : ""}`,
    when.does && `you ${alternatives([when.does].flat().map((name) => EFFECTS[name].phrase))}`,
    writes && `you ${verb} ${code(writes)}`,
    passed && `${code(passed)} has passed since your last change to the source`,
    ran && `you have run ${code(ran)}`,
    read && `you have read ${code(read)}`,
    changed && `you have changed ${code(changed)}`,
    asked && (topic ? `the user's latest prompt says ${topic}` : "the user's latest prompt asks for it"),
    branch && `the branch is ${code(branch)}`,
    agent && `you are ${agent === "main" ? "the main agent" : "a subagent"}`,
    shorterThan && `the reply has fewer than ${shorterThan} words`,
  ].filter((clause) => typeof clause === "string");
}
