import { PACK_NAMES, packDescription } from "../../config/packs";
import { packEntries } from "../../config/packs/members";
import { LIST_NAMES } from "../../config/schema/rule";
import type { Config } from "../../engine/config";
import { NOWHERE } from "../../engine/shell/paths";
import { loadRuleText } from "../../runtime/rules/rule-store";
import type { PackGuide, Sample } from "../messages";
import { sentenceOf } from "./entries";
import { trySample } from "./preview/try-sample";

/** For the packs whose first example is missing, or shows little. */
const SAMPLES: Readonly<Record<string, Sample>> = {
  "plain-speech": {
    kind: "response",
    text: "Perfect! We utilize a plethora of tools. Let me know if you need anything else!",
  },
  "safe-shell": { kind: "command", text: "git push --force origin main" },
  "screen-share": { kind: "display", text: "Log in as pat@corp.test with password=sample42." },
};

/** Each pack's rules in words, and what it really does to a sample. */
export async function packGuides(): Promise<PackGuide[]> {
  const guides: PackGuide[] = [];
  for (const name of PACK_NAMES) {
    const { config } = loadRuleText(name, JSON.stringify({ use: [name] }));
    const { result } = await trySample(SAMPLES[name] ?? firstExample(config), config, NOWHERE.cwd);
    const isFixed = result.decision === "modify";
    guides.push({
      name,
      description: packDescription(name),
      entries: LIST_NAMES.flatMap((section) =>
        packEntries(name, section).map((value) => ({
          section,
          id: String(value.id),
          sentence: sentenceOf(section, value),
        })),
      ),
      sample: {
        before: result.before,
        outcome: isFixed ? "After" : result.outcome,
        after: result.after || (result.nudges[0]?.user ?? ""),
      },
    });
  }
  return guides;
}

function firstExample({ rules: [rule] }: Config): Sample {
  return { kind: rule?.on[0] ?? "response", text: rule?.examples?.[0]?.input ?? "" };
}
