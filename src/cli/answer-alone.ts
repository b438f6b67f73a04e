import { ADAPTERS } from "../agents";
import type { Request, Response } from "../runtime/protocol/messages";
import { RequestHandler } from "../runtime/request-handler";

/** Answers a request in this process, for when no host does. It is a bundle of its own, since it holds the engine. */
export function answerAlone(
  request: Request,
  configDir: string,
  trace?: (line: string) => void,
): Promise<Response | undefined> {
  return new RequestHandler({ configDir, adapters: ADAPTERS, trace }).handle(request);
}
