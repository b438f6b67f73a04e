import type { On } from "./api";
import { clientOf } from "./client";
import { Memory, Reviewer } from "./reviewer";
import { reviewStep } from "./step";

export function register(on: On): void {
  const memory = new Memory();

  on("turn.step", async function* ($, step, next) {
    return yield* reviewStep(next(step), new Reviewer(clientOf($), memory, step, next.signal), next.signal);
  });
}
