import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeRule, reviewer } from "../../support/cases";
import { hex, KEY, noise, PEM, pemLine } from "../../support/fake-secrets";

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
const JWT = [base64url({ alg: "HS256" }), base64url({ sub: "12345" }), noise(43)].join(".");

const PREFIXED = {
  "sk-": 48,
  "sk-proj-": 120,
  "sk-or-v1-": 64,
  ghp_: 36,
  gho_: 36,
  github_pat_: 82,
  "glpat-": 20,
  AIza: 35,
  "ya29.": 90,
  "xoxb-123456789012-": 24,
  sk_live_: 24,
  rk_test_: 24,
  whsec_: 32,
  npm_: 36,
  "pypi-Ag": 80,
  hf_: 34,
  gsk_: 52,
  "xai-": 80,
  shpat_: 32,
  lin_api_: 40,
  "hvs.": 90,
  dckr_pat_: 27,
  "123456789:AA": 33,
};
const TOKENS = [
  KEY,
  JWT,
  `AKIA${noise(16, UPPER)}`,
  `SG.${noise(22)}.${noise(43)}`,
  `SK${hex(32)}`,
  `dop_v1_${hex(64)}`,
  ...Object.entries(PREFIXED).map(([prefix, length]) => prefix + noise(length)),
];

/** Each text has § where the secret stands. */
const masked = (secret: string, ...texts: string[]) =>
  texts.map((text): [string, string] => [
    text.replaceAll("§", () => secret),
    text.replaceAll("§", "[REDACTED]"),
  ]);

describeRule(
  "tokens",
  { check: "secrets" },
  {
    fixes: [
      ...TOKENS.flatMap((token) => masked(token, "The key is §.")),
      ...masked(
        KEY,
        "`§`",
        "**§**",
        '"§"',
        "> §",
        "```sh\nexport KEY=§\n```",
        "キーは§です",
        '"a\\n§"',
        "https://a.test/?k=§&b=1",
        "§ §",
      ),
      ...masked(noise(40), "Authorization: Bearer §", "curl -H 'Authorization: Basic §'"),
      ...masked(
        `T0${noise(8, UPPER)}/B0${noise(8, UPPER)}/${noise(24)}`,
        "https://hooks.slack.com/services/§",
      ),
    ],
    leaves: [
      "Keys start with sk-ant-api03- or ghp_.",
      "Install sk-learn-compatible-estimators-toolkit and read the task-ant-colony-optimisation-notes.",
      `Commit ${hex(40)}, sha256:${hex(64)}, id 3f2a1b4c-9d8e-4f7a-b6c5-0e1d2c3b4a59.`,
      `"integrity": "sha512-${noise(86)}=="`,
      "Send a Bearer authentication-token-header, or Bearer YOUR_ACCESS_TOKEN_GOES_HERE.",
      `data:image/png;base64,${noise(400)}`,
    ],
  },
);

describeRule(
  "private keys",
  { check: "secrets" },
  {
    fixes: [
      ...masked(PEM, "§\nKeep it safe.", "```\n§\n```", "§ and §"),
      ...masked(PEM.replaceAll("\n", "\r\n"), "§\r\nDone."),
      ...masked(PEM.replaceAll("\n", "\\n"), '{"private_key": "§"}'),
      ...masked(PEM.replaceAll("\n", "\n> "), "> §"),
      ...masked(
        `${pemLine("BEGIN")}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,${hex(32)}\n\n${noise(64)}\n${pemLine("END")}`,
        "§",
      ),
      ...masked(
        `${pemLine("BEGIN", "OPENSSH ")}\n${noise(70)}\n${noise(9)}`,
        "§",
        "§\n\nThat is all I have.",
      ),
      ...masked(`${pemLine("BEGIN")}\n${noise(64)}`, "§\nThe rest is cut."),
      ...masked(`${pemLine("BEGIN")}\n${noise(12)}\n${pemLine("END")}`, "§"),
    ],
    leaves: [
      `It starts with \`${pemLine("BEGIN")}\` and ends with \`${pemLine("END")}\`.`,
      `-----BEGIN PUBLIC KEY-----\n${noise(64)}\n-----END PUBLIC KEY-----`,
    ],
  },
);

describeRule(
  "passwords and assignments",
  { check: "secrets" },
  {
    fixes: [
      ...masked(
        noise(18),
        "postgres://app:§@db.test/main",
        "redis://:§@cache.test",
        "password=§",
        "api_key: §",
        'const apiKey = "§";',
        '{"client_secret":"§"}',
        "Server=a;Password=§;Database=b",
        "https://a.test/?token=§&b=1",
        "**Password:** §",
        "mysql --password §",
        "The password is `§`.",
        "'secret' => '§',",
      ),
      ...masked(
        "abcdEFGHIJKLM/N7OPQRS/tuvwxyABCDEFGHIJKL",
        "AWS_SECRET_ACCESS_KEY=§",
        "aws_secret_access_key = §",
      ),
      ...masked("hunter2", "The password is §.", "curl -s -u admin:§ https://a.test"),
      ...masked("p@ss:w0rd", "amqp://app:§@mq.test"),
      ...masked("hunter2", "password: §", 'password = "§"', "Use password=§."),
      ...masked("swordfish", "DB_PASSWORD=§", "export DB_PASS='§'"),
      ...masked("correct horse battery", 'passphrase: "§"'),
      ...masked(hex(32), "API_KEY=§", "SECRET_KEY = '§'"),
      ...masked(`${noise(20)}/${noise(19)}`, "aws_secret_access_key = §"),
    ],
    leaves: [
      "api_key = os.environ['API_KEY']; token = getToken(); secret: process.env.SECRET",
      "password: ${DB_PASSWORD}\npassword=$PASSWORD\npassword: {{ vault_password }}\npassword: <your-password>",
      "interface Login { password: string; token: AccessToken; apiKey?: string }",
      "connect(password=password, token=access_token_v2); self.password = new_password",
      "if (password == input) return; password === confirm",
      'API_KEY="your-api-key-here" PASSWORD=changeme TOKEN=xxxxxxxxxxxxxxxx password: "********"',
      'labels = { password: "Enter your password", token: "identifier" }',
      "max_tokens: 100000, token: refreshTokenValue, secret: my-app-secret-name",
      'const INVALID_PASSWORD = "invalidPassword";',
      "The password is required, and the token is invalidated. curl -u admin:$PASS a.test",
      "Password: required. Reset the password: click the link.",
      "postgres://user:password@host/db, https://user:${TOKEN}@a.test, http://localhost:8080/@me",
      "PWD=/home/me and secret: /run/secrets/db_password",
    ],
  },
);

describeRule(
  "another mask",
  { check: "secrets", replace: "hidden value 42" },
  {
    fixes: [[`password=${noise(18)} and ${KEY}`, "password=hidden value 42 and hidden value 42"]],
  },
);

test("whatever random bytes an assigned key is made of, it is masked", async () => {
  const check = reviewer({ check: "secrets" });
  const encoding = fc.constantFrom("base64", "base64url", "hex");
  const form = fc.constantFrom("SECRET_KEY=§", 'api_key: "§"', "password = '§'");
  const property = fc.asyncProperty(fc.nat(), encoding, form, async (seed, format, text) => {
    const key = createHash("sha256").update(String(seed)).digest().subarray(0, 30).toString(format);
    expect((await check(text.replace("§", key))).text).toBe(text.replace("§", "[REDACTED]"));
  });
  await fc.assert(property, { seed: 9, numRuns: 3000 });
});

describeRule(
  "values that are public",
  { check: "secrets" },
  {
    leaves: [
      "secret: Base64String;",
      "const token = sha256Digest;",
      '"password": "Passwort"',
      "PASSWORD: 'passwordFactor'",
      "pattern = '[a-z]+://[^:]+:([^@]+)@[a-z]+'",
      "signingkey = 0A1B2C3D4E5F6A7B",
      "postgres://postgres:postgres@localhost:5432/app",
    ],
  },
);
