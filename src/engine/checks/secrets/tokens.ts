import { once } from "../../once";
import { allMatches } from "../../text/matches";
import { type Secret, secretIn } from "../masking";

/** Credentials that can be told by their shape alone. A group named `secret` narrows what is masked. */
const SHAPES: readonly (readonly [kind: string, shape: RegExp])[] = [
  ["an Anthropic key", /sk-ant-[a-z]{2,8}\d\d-[\w-]{20,}/],
  ["an OpenAI key", /sk-(?:proj|svcacct|admin|None)-(?=[\w-]{0,60}?[A-Z\d])[\w-]{20,}/],
  ["an API key", /sk-(?:[a-z\d]{1,8}-){0,2}(?=[\w-]{0,40}?\d|[a-z]{0,40}[A-Z])\w{20,}[\w-]*/],
  [
    "an API key",
    /sk-(?=\w{0,16}[A-Z])(?=\w{0,16}[a-z])(?=\w{0,16}\d|(?:[a-z]*[A-Z]){4})[A-Za-z\d]{16,}[\w-]*/,
  ],
  ["a GitHub token", /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/],
  ["a GitLab token", /gl(?:pat|ptt|dt|rt|cbt|oas|agent)-[\w-]{20,}(?:\.[\da-z]{2}\.[\da-z]{9})?/],
  ["an AWS access key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])/],
  ["an Azure key", /(?:AccountKey|SharedAccessKey)=(?<secret>[A-Za-z\d+/]{40,}={0,2})/],
  ["a Google credential", /AIza[\w-]{35,}|ya29\.[\w-]{20,}(?:\.[\w-]{20,})*|GOCSPX-[\w-]{24,}/],
  ["a Slack token", /(?:xox[abeoprs]|xapp)-(?=[\w-]{0,40}?\d)[A-Za-z\d-]{16,}/],
  ["a Slack webhook", /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?<secret>[A-Za-z\d/]{30,})/],
  ["a Discord webhook", /discord(?:app)?\.com\/api\/webhooks\/\d+\/(?<secret>[\w-]{40,})/],
  ["a Discord bot token", /[MNO][\w-]{23,27}\.[\w-]{6}\.(?=[\w-]{0,26}\d)[\w-]{27,}/],
  ["a Telegram bot token", /(?:bot)?(?<secret>\d{8,10}:(?:AA[\w-]{32,}|[\w-]{35}(?![\w-])))/],
  ["a Stripe key", /[rs]k_(?:live|test|prod)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/],
  ["a SendGrid key", /SG\.[\w-]{16,}\.[\w-]{16,}/],
  ["a Twilio key", /SK[\da-f]{32}(?![A-Za-z\d])/],
  ["a mail service key", /key-[\da-f]{32}(?![\w-])|[\da-f]{32}-us\d\d?(?!\w)|xkeysib-[\w-]{60,}/],
  [
    "a package registry token",
    /npm_[A-Za-z\d]{30,}|pypi-Ag[\w-]{40,}|rubygems_[\da-f]{48}|dckr_pat_[\w-]{20,}/,
  ],
  [
    "a model provider's key",
    /(?:hf_|gsk_|r8_|xai-|pplx-)[A-Za-z\d]{30,}|(?:nvapi-|lsv2_[a-z]{2}_)[\w-]{40,}/,
  ],
  ["a DigitalOcean token", /do[opr]_v1_[A-Za-z\d]{40,}/],
  ["a Shopify token", /shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}/],
  ["a Square token", /sq0(?:atp|csp)-[\w-]{22,}/],
  ["a Databricks token", /dapi[\da-f]{32}(?:-\d)?/],
  ["a Linear key", /lin_(?:api|oauth)_[A-Za-z\d]{32,}/],
  ["a Notion token", /(?:ntn|secret)_[A-Za-z\d]{40,}/],
  ["a Figma token", /figd_[\w-]{36,}/],
  ["an Atlassian token", /ATATT3[\w=-]{40,}/],
  ["a Postman key", /PMAK-[A-Za-z\d-]{50,}/],
  ["a Grafana token", /gl(?:sa|c)_[\w+/=]{32,}/],
  ["a Sentry token", /sntry[su]_[\w+/=]{40,}/],
  ["a Supabase key", /sbp_[A-Za-z\d]{40}|sb_secret_[\w-]{20,}/],
  ["a Tailscale key", /tskey-[a-z]{3,8}-[\w-]{24,}/],
  ["a Vault token", /hv[bsr]\.[\w-]{24,}/],
  ["a Doppler token", /dp\.(?:pt|st|ct|sa)\.(?:[\w-]{2,35}\.)?[A-Za-z\d]{40,}/],
  ["an age key", /AGE-SECRET-KEY-1[A-Z\d]{50,}/],
  ["a JSON Web Token", /(?<![\w-]-|\w_)eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*(?:\.[\w-]{8,}){0,2}/],
  [
    "a bearer token",
    /[Bb]earer (?<secret>(?=[\w.~+/-]{0,40}?\d|[\w.~+/-]{0,40}?[a-z][A-Z]{2})[\w.~+/-]{19,}[\w+/]=*)/,
  ],
  ["a password", /[Aa]uthorization["']?: ?["']?(?:Basic|[Tt]oken) (?<secret>[A-Za-z\d+/]{12,}=*)(?![\w-])/],
];

// A token starts a word, or follows an escape such as \n in JSON or %3D in a URL.
const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;
const patterns = once(() =>
  SHAPES.map(([kind, { source }]) => ({
    kind,
    pattern: new RegExp(`${START}(?:${source})`, "dg"),
  })),
);

/** Most texts hold no token, and one scan says so. */
const ANY_SHAPE = new RegExp(
  `${START}(?:${SHAPES.map(([, { source }]) => source.replaceAll("?<secret>", "?:")).join("|")})`,
);

export function findTokens(text: string): Secret[] {
  if (!ANY_SHAPE.test(text)) return [];
  return patterns().flatMap(({ kind, pattern }) =>
    allMatches(text, pattern).map((match) => secretIn(match, kind)),
  );
}
