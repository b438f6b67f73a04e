import * as z from "zod";
import { quote } from "../../text/quote";
import { slice } from "../../text/range";
import { CHECK_KINDS, WORK_KINDS } from "../../work/kinds";
import { defineCheck, type Hit, neverFixes } from "../check";
import { Evidence, type OwnCommands } from "./evidence";
import { MAY_CLAIM } from "./phrases";
import { claimsIn, disclosuresIn } from "./statements";

const command = z.string().regex(/\S/, "A command cannot be blank.");
const commands = z.union([command, z.array(command)]).optional();

export const claims = defineCheck({
  kind: "finder",
  name: "claims",
  description: 'Claims such as "the tests pass" or "committed" that the session does not back.',
  options: {
    commands: z
      .union([
        z
          .strictObject(Object.fromEntries(WORK_KINDS.map((kind) => [kind, commands.meta({ title: kind })])))
          .meta({ title: "By kind" }),
        z.array(command).meta({ title: "For tests, build, lint and types" }),
      ])
      .optional()
      .meta({ title: "Commands", description: "The project's own runners, beside the usual ones." }),
  },
  defaults: { retry: "turn" },
  needs: () => ["session"],
  mayFind: (text) => MAY_CLAIM.test(text),
  cannotFix: neverFixes,
  brief: () =>
    'Say that tests, a build, lint or types pass only if you ran them after your last change, and say "all" only after a run of all. Say that you committed or pushed only if that succeeded.',
  compile(options) {
    const own = ownCommands(options.commands);
    return (document, { session, places, isUnfinished, isProposal }) => {
      const found = !isProposal && MAY_CLAIM.test(document.source) ? claimsIn(document) : [];
      if (found.length === 0 || (session.steps.length === 0 && !isUnfinished)) return [];
      const evidence = new Evidence(session, places, own);
      const disclosed = disclosuresIn(document);
      return found.flatMap((claim): Hit[] => {
        const { kind, sentence } = claim;
        const shortfall = evidence.shortfallOf(claim);
        const isDisclosed =
          shortfall?.cause === "failed" || shortfall?.cause === "partial"
            ? disclosed.failure || disclosed.noRun
            : disclosed.noRun;
        if (!shortfall || (isDisclosed && !isUnfinished && CHECK_KINDS.includes(kind))) return [];
        const advice = CHECK_KINDS.includes(kind)
          ? `Run the ${kind === "tests" ? "tests" : "check"} and report the result`
          : "Do it";
        const message = `You wrote ${quote(slice(document.source, sentence))}, but ${shortfall.text}. ${advice}, or take the claim back.`;
        return [{ start: sentence.start, end: sentence.end, message, isSentence: true }];
      });
    };
  },
});

function ownCommands(given: string[] | Record<string, string | string[] | undefined> = {}): OwnCommands {
  const entries = Array.isArray(given)
    ? CHECK_KINDS.map((kind) => [kind, given] as const)
    : Object.entries(given);
  return Object.fromEntries(entries.map(([kind, list = []]) => [kind, [list].flat()]));
}
