import { expect, test } from "vitest";
import { scoreHeuristic } from "../support/heuristic-score";

test.each(["citation", "speculation", "decision-prompt"])(
  "%s reaches its precision and recall on held-out replies",
  async (check) => {
    const { right, found, flagged } = await scoreHeuristic(check, "held-out");
    console.log(`${check}: ${right} of ${flagged} found, with ${found - right} false alarms`);
    expect(right / found).toBeGreaterThanOrEqual(0.9);
    expect(right / flagged).toBeGreaterThanOrEqual(0.7);
  },
);
