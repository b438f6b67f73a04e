import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { ownProse } from "../../src/assist/own-prose";
import { findTypos } from "../../src/assist/typos";
import { applyEdits } from "../../src/engine/text/edit";
import { loadDictionary } from "../../src/runtime/typing/sources";

const dictionary = loadDictionary(DIST);
const corrected = async (text: string, language?: string, ownWords: string[] = []) =>
  applyEdits(text, findTypos(ownProse(text), await dictionary, ownWords, language));

test.each([
  ["refcator teh functon", "refactor the function"],
  ["plaese updaet teh documentaion", "please update the documentation"],
  ["teh cat, teh dog and teh bird", "the cat, the dog and the bird"],
  ["fix teh bug", "fix the bug"],
  ["recieve mesage", "receive message"],
  ["waht does thsi do", "what does this do"],
  ["add a timout to the reqeust", "add a timeout to the request"],
  ["the functon's name is probabably wrong", "the function's name is probably wrong"],
  ["this isnt working, whats wrong", "this isn't working, what's wrong"],
  ["it wasnt there and I cant see it", "it wasn't there and I can't see it"],
  ["im getting an eror", "im getting an error"],
  ["wat dus this eror meen", "what does this error mean"],
  ["the paje dosnt open wen I clik it", "the page doesn't open when I click it"],
  ["wich vershun do I hav", "which version do I have"],
  ["clear the dns cach first", "clear the dns cache first"],
  ["the docker contaner fails", "the docker container fails"],
  ["run npm ci and then fix the functon", "run npm ci and then fix the function"],
  ["TypeError: bad adress\nhow do I refcator this", "TypeError: bad adress\nhow do I refactor this"],
  ["- fix the functon\n  - and the mesage", "- fix the function\n  - and the message"],
  ["it fails alot and I dont know why", "it fails a lot and I don't know why"],
  ["deploy it to kuberentes with kubectl", "deploy it to kubernetes with kubectl"],
  [
    "fix the functon\n\nund bitte nicht die Tests anfassen",
    "fix the function\n\nund bitte nicht die Tests anfassen",
  ],
])("corrects %j", async (typed, meant) => {
  expect(await corrected(typed)).toBe(meant);
});

test.each([
  "use pnpm, vitest and tailwind with zod, vite and prisma",
  "move the async impl and its config to another repo",
  "the unscoped lockfiles are cacheable",
  "install levn with `npm i levn`",
  "Keyv is a store. Keyv is small. Keyv is fast.",
  "deploy it on turso with gorm",
  "we use kanso for that",
  "could we try crf 10, or smth",
  "can it run headlessly, with autocat and nvidia-smi",
  "it has a column named adress",
  "set up the kiper integration",
  "fix\n# recieve it\nx = 1",
  "Fehler im Test",
  "rename adress to address",
  "why is adress empty in `user.adress`",
  "why\nERROR:  column adress does not exist",
  "it says column adress does not exist",
  "I get ModuleNotFoundError no module named reqests",
  "it prints: cannot find the servr",
  "select adress from users where id = 1",
  "why does git comit -m fail",
  "run npm install exprss",
  "see\n$ ls\nmain.c the reciever",
  "see\n2026-01-02 10:00:01 conection refused",
  "fix this\nretries: 3\ntimout: 5",
  "fix this\nif (lenght > 0) {",
  "see\nname   adress\nweb    none",
  "dus wat nu",
  "wat is dit",
  "Fehler beheben",
  "mach den Test schneller",
  "Funktion umbenennen",
  "corrige cette fonction",
  "ajoute des tests unitaires",
  "explique le probleme",
  "arregla el problema",
  "explica este codigo",
  "agrega pruebas unitarias",
  "corrija o erro no arquivo",
  "adicione testes",
  "correggi questa funzione",
  "spiega il codice",
  "los deze fout op",
  "schrijf een test voor de functie",
  "yeh function kaam nahi kar raha",
  "pochemu test ne rabotaet",
  "kono kansuu wo naoshite",
])("leaves %j", async (typed) => {
  expect(await corrected(typed)).toBe(typed);
});

const BRITISH = "we organise the colours in the centre and analyse the cancelled behaviour";
const AMERICAN = "we organize the colors in the center and analyze the canceled behavior";
const SHARED =
  "check the four filled tires, then advise our program on its size, license, meter and dialogue";

test.each([
  [undefined, BRITISH, BRITISH],
  [undefined, AMERICAN, AMERICAN],
  ["en-AU", AMERICAN, AMERICAN],
  ["en-US", BRITISH, AMERICAN],
  ["en-US", AMERICAN, AMERICAN],
  ["en-US", SHARED, SHARED],
  ["en-GB", AMERICAN, BRITISH],
  ["en-GB", BRITISH, BRITISH],
  ["en-GB", SHARED, SHARED],
  ["en_gb", "fix the behavoir of `color`", "fix the behaviour of `color`"],
  ["de", "fix teh functon", "fix teh functon"],
])("in %s, %j becomes %j", async (language, typed, meant) => {
  expect(await corrected(typed, language)).toBe(meant);
});

test("the user's own words outrank the chosen spelling", async () => {
  expect(await corrected("change the color", "en-GB", ["color"])).toBe("change the color");
});
