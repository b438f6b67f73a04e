import { InputError, messageOf } from "../../engine/limits";
import { RUN_DOCTOR_FIX } from "../../runtime/doctor/obstacles";
import { installRuntime } from "../../runtime/install/installed-copy";
import type { AgentDiagnosis, DoctorTarget, HookRoute, Installer, Obstacle } from "../adapter";
import type { HookFile } from "../settings/hook-file";

const PARTIAL_HOOKS = "partial-hooks";

/** How one agent differs from the others that run `copydesk hook --agent NAME`. */
export interface HookSetup {
  readonly route: HookRoute;
  readonly file: (configDir: string) => HookFile;
  /** What the user has to know or do once it is connected. */
  readonly advice: readonly string[];
  /** What keeps the agent from running hooks that are in place. */
  readonly examine: (target: DoctorTarget, path: string) => Promise<AgentDiagnosis>;
}

export function hookInstaller(setup: HookSetup): Installer {
  const { route, file, advice } = setup;
  const { label, channels } = route.capabilities;
  const unfixed = `${label} does not let a reply be changed, so rules that fix replies only brief the model.`;
  return {
    async connect(configDir) {
      const write = await file(configDir).prepare();
      await installRuntime(configDir, __dirname);
      await write();
      return [
        `Connected ${label} through ${file(configDir).path}.`,
        ...advice,
        ...(channels.response?.replaces === "nowhere" ? [unfixed] : []),
      ];
    },
    async disconnect(configDir) {
      if (!(await file(configDir).isThere())) return [];
      await file(configDir).remove();
      return [`hooks of ${label}`];
    },
    installedRoutes: async (configDir) => ((await file(configDir).isThere()) ? [route.name] : []),
    async reinstall(configDir) {
      // A file that has broken is `doctor`'s to report, and must not keep the other agents from their update.
      const write =
        (await file(configDir).isThere()) &&
        (await file(configDir)
          .prepare()
          .catch(() => undefined));
      if (write) await write();
    },
    diagnose: async (target) =>
      (await file(target.configDir).isThere()) ? diagnose(setup, target) : { problems: [] },
    fixedByReinstalling: [PARTIAL_HOOKS],
  };
}

async function diagnose({ route, file, examine }: HookSetup, target: DoctorTarget): Promise<AgentDiagnosis> {
  const hooks = file(target.configDir);
  const { capabilities } = route;
  const problem = (code: string, message: string): Obstacle => ({ code, message, file: hooks.path });
  try {
    const outdated = `Copydesk's hooks in ${hooks.path} are incomplete or outdated. ${RUN_DOCTOR_FIX}`;
    if (!(await hooks.isWhole())) return { capabilities, problems: [problem(PARTIAL_HOOKS, outdated)] };
    return { capabilities, ...(await examine(target, hooks.path)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      capabilities,
      problems: [problem("bad-settings", `${capabilities.label}: ${messageOf(error)}`)],
    };
  }
}
