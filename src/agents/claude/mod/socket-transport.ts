import type { HostRecord } from "../../../runtime/protocol/hosts";
import { pathOf, type Response, TOKEN_HEADER } from "../../../runtime/protocol/messages";
import { PART_HEADER, splitIntoParts, STATUS_MORE } from "../../../runtime/protocol/parts";
import type { Client } from "./client";

/** A host got the request, and will not serve it. */
export class Refused extends Error {}

/** Sends a request to a host's Unix socket. The client caps a body at 4 MiB, so both ways go in parts. */
export async function postToSocket(
  client: Client,
  host: HostRecord,
  endpoint: string,
  json: string,
  timeoutMs: number,
): Promise<Response> {
  const id = crypto.randomUUID();
  const parts = splitIntoParts(json);
  let answer = "";
  for (let n = 1, hasMore = true; hasMore; n++) {
    const response = await client.http.fetch(`http://copydesk${pathOf(endpoint)}`, {
      method: "POST",
      socketPath: host.socket,
      headers: { [TOKEN_HEADER]: host.token, [PART_HEADER]: `${id} ${n}/${parts.length}` },
      body: parts[n - 1] ?? "",
      timeoutMs,
    });
    if (!response.ok) throw new Refused(response.text);
    answer += response.text;
    hasMore = response.status === STATUS_MORE;
  }
  return JSON.parse(answer) as Response;
}
