import * as z from "zod";
import { obstacleTo } from "../../text/passage";
import { byPosition } from "../../text/range";
import { defineCheck } from "../check";
import { findAssignedSecrets } from "./assignments";
import { findPrivateKeys } from "./private-keys";
import type { Secret } from "./secret";
import { findTokens } from "./tokens";

export const secrets = defineCheck({
  name: "secrets",
  description: "API keys, tokens, private keys and passwords.",
  isGuard: true,
  options: {
    replace: z
      .string()
      .default("[REDACTED]")
      .meta({ title: "Replace with", description: "What stands in place of a secret." }),
  },
  compile:
    ({ replace }) =>
    (passage) => {
      const { source } = passage;
      const isMask = ({ start, end }: Secret): boolean =>
        replace.length >= end - start && source.startsWith(replace, start);
      return joinOverlapping(
        [findPrivateKeys, findTokens, findAssignedSecrets].flatMap((find) => find(source)),
      )
        .filter((secret) => !isMask(secret) && !obstacleTo(secret, passage))
        .map(({ start, end, kind }) => ({
          start,
          end,
          message: `This looks like ${kind}.`,
          edits: [{ start, end, text: replace }],
        }));
    },
});

function joinOverlapping(found: readonly Secret[]): Secret[] {
  const joined: Secret[] = [];
  for (const secret of found.toSorted(byPosition)) {
    const last = joined.at(-1);
    if (!last || last.end <= secret.start) joined.push(secret);
    else joined[joined.length - 1] = { ...last, end: Math.max(last.end, secret.end) };
  }
  return joined;
}
