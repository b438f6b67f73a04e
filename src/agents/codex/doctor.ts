import { execa } from "execa";
import { type JsonObject, parseJsonOrUndefined } from "../../engine/json";
import { oneLine } from "../../engine/text/quote";
import { inEmptyFolder } from "../../runtime/doctor/trial-run";
import { RELEASE } from "../../runtime/protocol/versions";
import type { AgentDiagnosis, DoctorTarget, Obstacle } from "../adapter";
import { isCopydeskHook } from "../settings/hook-groups";
import { objectIn, objectsIn, textIn } from "../shared/json";
import { codexRoute } from "./route";

const TIMEOUT_MS = 30_000;
const APPROVED = ["trusted", "managed"];

/** Only Codex can say whether it has loaded the hooks, and whether the user has approved them. */
export async function examineCodex(_: DoctorTarget, file: string): Promise<AgentDiagnosis> {
  const list = await inEmptyFolder(listHooks).catch(() => undefined);
  if (!list)
    return {
      problems: [],
      untested: [
        'whether you have approved the hooks in Codex, because "codex" did not answer. Type /hooks in Codex to see.',
      ],
    };
  const problem = problemIn(list, file);
  return problem
    ? { problems: [problem] }
    : { problems: [], summary: ["Codex: it has loaded the hooks, and you have approved them"] };
}

function problemIn({ hooks, errors, warnings }: JsonObject, file: string): Obstacle | undefined {
  const own = objectsIn(hooks).filter(isCopydeskHook);
  if (own.length < codexRoute.events.length) {
    const said = oneLine(textIn([warnings, objectsIn(errors).map(({ message }) => message)].flat(), " "));
    const advice = said
      ? `It says: ${said}`
      : "Update Codex, and see that its config.toml does not switch hooks off.";
    return { code: "hooks-off", message: `Codex does not load Copydesk's hooks. ${advice}`, file };
  }
  const waiting = own.filter(
    ({ trustStatus, enabled }) => !enabled || !APPROVED.includes(textIn(trustStatus)),
  );
  if (waiting.length === 0) return undefined;
  return {
    code: "hooks-unapproved",
    message: `Codex skips ${waiting.length} of Copydesk's ${own.length} hooks, because they are not approved or are switched off. Start Codex, type /hooks, and trust each.`,
  };
}

/** Asks Codex's app server, which runs no hook and calls no model for this. */
async function listHooks(folder: string): Promise<JsonObject | undefined> {
  const server = execa("codex", ["app-server"], { cwd: folder, timeout: TIMEOUT_MS, reject: false });
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  let list: JsonObject | undefined;
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "copydesk", version: RELEASE } } });
  for await (const line of server) {
    const { id, result } = objectIn(parseJsonOrUndefined(line));
    if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [folder] } });
    if (id !== 2) continue;
    [list] = objectsIn(objectIn(result).data);
    server.stdin.end();
  }
  return list;
}
