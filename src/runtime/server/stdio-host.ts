import { createInterface } from "node:readline";
import { messageOf } from "../../engine/limits";
import { EVENT_TOO_LARGE, LARGEST_EVENT, type PipeAnswer, type PipeRequest } from "../protocol/messages";
import { RequestHandler, type RequestHandlerOptions } from "../request-handler";
import { askHost } from "./ask-host";

/**
 * Serves one session over standard input and output, for a mod that cannot open a socket. A request goes
 * to a running host if there is one, since Node can reach a named pipe, and is otherwise answered here.
 */
export async function runStdioHost(options: RequestHandlerOptions): Promise<void> {
  const handler = new RequestHandler({ ...options, staysUp: true });

  async function answer({ id, request }: PipeRequest): Promise<PipeAnswer> {
    try {
      const response = (await askHost(request, options.configDir)) ?? (await handler.handle(request));
      return response ? { id, response } : { id, error: "No such endpoint." };
    } catch (error) {
      return { id, error: messageOf(error) };
    }
  }

  for await (const line of createInterface({ input: process.stdin })) {
    const parsed = JSON.parse(line) as PipeRequest;
    const answered =
      line.length > LARGEST_EVENT
        ? Promise.resolve({ id: parsed.id, error: EVENT_TOO_LARGE })
        : answer(parsed);
    void answered.then((each) => process.stdout.write(`${JSON.stringify(each)}\n`));
  }
}
