import { nodeFiles } from "../node-files";
import { findHosts } from "../protocol/hosts";
import type { Request, Response } from "../protocol/messages";
import { postRequest } from "./post";

/** The answer of the first host that takes the request. It is a bundle of its own, since most events need no host. */
export async function askHost(request: Request, configDir: string): Promise<Response | undefined> {
  for (const host of await findHosts(nodeFiles, configDir, request.caller.cwd)) {
    const response = await postRequest(host, request);
    if (response !== undefined) return JSON.parse(response) as Response;
  }
  return undefined;
}
