import { connect, reinstall } from "../../agents/claude/install/connection";
import { connectedProjects, projectRootOf } from "../../agents/claude/install/projects";
import { diagnose, type Diagnosis, type Patient } from "./diagnosis";

const MENDED_BY_REINSTALLING = ["missing-runtime", "old-runtime", "partial-bridge", "silent-mod"];
const MENDED_BY_THE_BRIDGE = ["old-client", "silent-mod"];

/** Mends Copydesk's own files. What the user has chosen, such as trust or `disableAllHooks`, is left to the user. */
export async function repair(patient: Patient): Promise<Diagnosis & { readonly fixed: readonly string[] }> {
  const { configDir, folder } = patient;
  const fixed: string[] = [];
  let diagnosis = await diagnose(patient);
  const has = (codes: readonly string[]): boolean =>
    diagnosis.problems.some(({ code }) => codes.includes(code));

  if (has(MENDED_BY_REINSTALLING)) {
    await reinstall(configDir, folder);
    fixed.push("Installed Copydesk's own files again.");
    diagnosis = await diagnose(patient);
  }
  if (has(MENDED_BY_THE_BRIDGE) && !has(["bad-settings"]) && !diagnosis.routes.includes("bridge")) {
    const isForProject = (await connectedProjects(configDir)).mod.length > 0;
    await connect(configDir, "bridge", isForProject ? projectRootOf(folder, configDir) : undefined);
    fixed.push("Connected the bridge, since this client does not load the mod.");
    diagnosis = await diagnose(patient);
  }
  return { ...diagnosis, fixed };
}
