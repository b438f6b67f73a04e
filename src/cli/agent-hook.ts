import { HOOK_ROUTES } from "../agents/hook-routes";
import { isJsonObject, parseJsonOrUndefined } from "../engine/json";
import { decodeText } from "../runtime/decode-text";
import { EVENT_TOO_LARGE } from "../runtime/protocol/messages";
import { answerRequest, type Trace } from "./hook-request";

// `copydesk hook --agent NAME`. It is a bundle of its own, so that Claude Code's bridge loads none of it.

/** The lines to print for one payload of an agent. `input` is undefined if that was too large. */
export async function answerAgent(
  { agent, event }: { readonly agent: string; readonly event?: string },
  input: Buffer | undefined,
  configDir: string,
  trace?: Trace,
): Promise<string[]> {
  const route = HOOK_ROUTES.find(({ name }) => name === agent);
  if (!route) throw new Error(`--agent takes ${HOOK_ROUTES.map(({ name }) => name).join(", ")}.`);
  if (input === undefined) return linesOf(route.tell(EVENT_TOO_LARGE));
  const payload = parseJsonOrUndefined(decodeText(input, { fatal: false }));
  if (!isJsonObject(payload)) {
    trace?.("The input is not a JSON object.");
    return [];
  }
  const request = { endpoint: route.name, ...(await route.receive(payload, event)) };
  return linesOf(await answerRequest(request, route, configDir, trace));
}

/** Only ASCII, since a shell on Windows may pass the output through the console's code page. */
function linesOf(answer: unknown): string[] {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return [answer].flat().map((value) => JSON.stringify(value).replace(/[^ -~]/g, escape));
}
