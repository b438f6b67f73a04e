import type { DoctorTarget, Installer } from "../../agents/adapter";
import { reinstallAll } from "../install/lifecycle";
import { diagnose, type Diagnosis } from "./diagnosis";

const FIXED_BY_REINSTALLING = ["missing-runtime", "old-runtime"];

/** Fixes Copydesk's own files. What the user has chosen, such as trust or switching hooks off, is left to the user. */
export async function repair(
  target: DoctorTarget,
  installers: readonly Installer[],
): Promise<Diagnosis & { readonly fixed: readonly string[] }> {
  const fixed: string[] = [];
  let diagnosis = await diagnose(target, installers);

  const codes = [...FIXED_BY_REINSTALLING, ...installers.flatMap((each) => each.fixedByReinstalling)];
  if (diagnosis.problems.some(({ code }) => codes.includes(code))) {
    await reinstallAll(installers, target.configDir, target.folder);
    fixed.push("Installed Copydesk's own files again.");
    diagnosis = await diagnose(target, installers);
  }
  for (const installer of installers) {
    const step = await installer.fallBack?.(target, diagnosis.problems);
    if (step === undefined) continue;
    fixed.push(step);
    diagnosis = await diagnose(target, installers);
  }
  return { ...diagnosis, fixed };
}
