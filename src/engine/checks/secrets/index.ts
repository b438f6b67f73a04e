import * as z from "zod";
import { onceForLastText } from "../../once";
import { defineCheck } from "../check";
import { DEFAULT_MASK } from "../default-mask";
import { findAsShown, maskHits, type Secret } from "../masking";
import { findAssignedSecrets } from "./assignments";
import { findNamedSecrets } from "./named";
import { findPrivateKeys, unclosedKeyAt } from "./private-keys";
import { findTokens } from "./tokens";

export const secrets = defineCheck({
  kind: "finder",
  name: "secrets",
  description: "API keys, tokens, private keys and passwords.",
  isGuard: true,
  options: {
    replace: z
      .string()
      .default(DEFAULT_MASK)
      .meta({ title: "Replace with", description: "What stands in place of a secret." }),
  },
  unfinishedAt: unclosedKeyAt,
  brief: ({ replace }) =>
    `Never repeat a key, token or password. Where you read ${replace}, a real value is hidden from you.`,
  compile:
    ({ replace }) =>
    (document) =>
      maskHits(document, findSecrets(document.source), replace),
});

export const findSecrets = onceForLastText((text): readonly Secret[] =>
  findAsShown(text, (shown) =>
    [findPrivateKeys, findTokens, findAssignedSecrets, findNamedSecrets].flatMap((find) => find(shown)),
  ),
);
