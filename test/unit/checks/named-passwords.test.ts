import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { reviewer } from "../../support/cases";
import { KEY } from "../../support/fake-secrets";
import { KEYS } from "../../support/rules";

const PASSWORD = ["Tr0ub4", "dor&3#x!"].join("");
const masked = async (text: string) => (await reviewer(KEYS)(text)).text;

test.each([
  "DB_PASSWORD=VALUE",
  "deploy --password 'VALUE' now",
  "mysql -u root -p'VALUE' shop",
  "curl -u 'admin:VALUE' localhost",
  "<password>VALUE</password>",
  '<add key="DbPassword" value="VALUE" />',
  "CREATE USER app WITH PASSWORD 'VALUE';",
  "ALTER USER app IDENTIFIED BY 'VALUE';",
  '- name: DB_PASSWORD\n  value: "VALUE"',
  '{ "name": "DB_PASSWORD", "value": "VALUE" }',
])("masks %j", async (form) => {
  expect(await masked(form.replace("VALUE", () => PASSWORD))).toBe(form.replace("VALUE", "[REDACTED]"));
});

test.each([
  'deploy --password "$DB_PASSWORD"',
  "<password>${env.PASSWORD}</password>",
  "ALTER USER app WITH PASSWORD '<new password>';",
  "mkdir -p build/output",
  '{ "name": "password", "type": "string" }',
])("leaves %j", async (text) => {
  expect(await masked(text)).toBe(text);
});

test.each([0, 3, 20, KEY.length - 4])("masks a key with colour codes at character %i", async (at) => {
  const coloured = `${KEY.slice(0, at)}\u001b[01;31m\u001b[K${KEY.slice(at, at + 4)}\u001b[m\u001b[K${KEY.slice(at + 4)}`;
  expect(stripVTControlCharacters(await masked(`${coloured}\n`))).toBe("[REDACTED]\n");
});
