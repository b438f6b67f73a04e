import * as z from "zod/mini";
import type { Capabilities } from "../../engine/capabilities";
import type { Outcome } from "../../engine/events/outcome";
import type { Adapter } from "../adapter";
import { decodeHookRequest, decoder } from "../hook-json/decoding";

// The plugin, `__init__.py`, sends each message to `copydesk hook`. Other gateways may send the same event.

const CAPABILITIES: Capabilities = {
  label: "the Hermes plugin",
  channels: { outbound: { replaces: "everywhere" } },
  events: ["outbound"],
  redrafts: [],
  callsModel: false,
  waitsForSideEffects: true,
  tools: {},
};

/** A scheduled job reports this, and not the platform to which its message will be delivered. */
const SCHEDULED_JOB = "cron";

const EVENTS = {
  pre_gateway_text_send: decoder(
    () => ({ text: z.string(), platform: z.nullish(z.string()), finalize: z._default(z.boolean(), true) }),
    ({ text, platform, finalize }) => ({
      // A message counts only once it is final.
      events: finalize
        ? [
            {
              type: "outbound",
              text,
              platform: platform ?? undefined,
              mayGoAnywhere: platform === SCHEDULED_JOB,
            },
          ]
        : [],
      encode,
    }),
  ),
};

function encode({ denial, text }: Outcome): object {
  if (denial) return { action: "block", text: denial.reason || undefined };
  return text === undefined ? {} : { action: "rewrite", text };
}

export const hermes: Adapter = {
  name: "hermes",
  routes: [
    { name: "hermes", capabilities: CAPABILITIES, decode: (request) => decodeHookRequest(request, EVENTS) },
  ],
};
