import { SOUNDS } from "./sounds";

/** What each kind of slip costs, in log odds. The ones that people make most are the cheapest. */
const COST = {
  undoubled: 1.1,
  droppedE: 1.7,
  droppedVowel: 2.2,
  dropped: 2.5,
  droppedSyllable: 3.7,
  doubled: 2.6,
  addedE: 3.6,
  echoed: 4,
  addedVowelOrNeighbour: 5,
  added: 5.6,
  stuttered: 6.6,
  weakVowel: 3.4,
  wrongVowel: 3.9,
  byEar: 4.1,
  sameSoundOrNeighbour: 4.3,
  wrong: 6.9,
  swapped: 1.9,
  moved: 3.7,
  swappedAcross: 4.1,
};

const VOWELS = /[aeiouy]/;
const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const SAME_SOUNDS = pairsWithin(["csz", "ckq", "gj", "mn", "dt", "bp", "fv", "st", "ct", "sx"]);
const NEIGHBOURS = pairsWithin(
  KEY_ROWS.flatMap((row, r) =>
    Array.from(row).flatMap((key, i) => [
      key + row.charAt(i + 1),
      key + (KEY_ROWS[r - 1]?.slice(i, i + 2) ?? ""),
    ]),
  ),
);

/** An edit distance that knows about keyboards and sounds. `perSlip` is added to the cost of each slip. */
export function slipCost(meant: string, typed: string, perSlip = 0): number {
  const width = typed.length + 1;
  const costs = new Float64Array((meant.length + 1) * width);
  const at = (i: number, j: number): number =>
    i < 0 || j < 0 ? Infinity : (costs[i * width + j] ?? Infinity);
  const adding = Array.from(typed, (_, j) => costOfAdding(typed, j));
  const stutters = Array.from(typed, (_, j) => stutterLength(typed.slice(0, j + 1)));
  const heard = SOUNDS.filter(([spelling, byEar]) => meant.includes(spelling) && typed.includes(byEar));
  for (let i = 0; i <= meant.length; i++) {
    const dropping = costOfDropping(meant, i - 1);
    const isRepeatedSyllable =
      i > 3 && i < meant.length && (meant[i - 1] === meant[i - 3] || meant[i - 2] === meant[i]);
    const sounds = heard.filter(([spelling]) => meant.endsWith(spelling, i));
    const [m1, m2, m3] = [meant.charAt(i - 1), meant[i - 2], meant[i - 3]];
    for (let j = i === 0 ? 1 : 0; j <= typed.length; j++) {
      const t1 = typed.charAt(j - 1);
      const t2 = typed[j - 2];
      const t3 = typed[j - 3];
      const isMoved = (m1 === t3 && m3 === t2 && m2 === t1) || (m3 === t1 && m2 === t3 && m1 === t2);
      let slip = Math.min(
        at(i - 1, j) + dropping,
        at(i, j - 1) + (adding[j - 1] ?? Infinity),
        m1 === t1 ? Infinity : at(i - 1, j - 1) + costOfReplacing(m1, t1),
        m1 === t2 && m2 === t1 ? at(i - 2, j - 2) + COST.swapped : Infinity,
        m1 === t3 && m2 === t2 && m3 === t1 ? at(i - 3, j - 3) + COST.swappedAcross : Infinity,
        isMoved ? at(i - 3, j - 3) + COST.moved : Infinity,
        isRepeatedSyllable ? at(i - 2, j) + COST.droppedSyllable : Infinity,
        at(i, j - (stutters[j - 1] ?? Infinity)) + COST.stuttered,
      );
      for (const [spelling, byEar] of sounds)
        if (typed.endsWith(byEar, j))
          slip = Math.min(slip, at(i - spelling.length, j - byEar.length) + COST.byEar);
      costs[i * width + j] = Math.min(slip + perSlip, m1 === t1 ? at(i - 1, j - 1) : Infinity);
    }
  }
  return at(meant.length, typed.length);
}

/** The length of a syllable that is typed twice at the end, as in "probabab". */
function stutterLength(typed: string): number | undefined {
  return [2, 3].find((length) => typed.slice(-length) === typed.slice(-2 * length, -length));
}

function costOfDropping(meant: string, index: number): number {
  const letter = meant.charAt(index);
  if (letter === meant[index - 1] || letter === "'") return COST.undoubled;
  if (letter === "e") return COST.droppedE;
  return VOWELS.test(letter) ? COST.droppedVowel : COST.dropped;
}

function costOfAdding(typed: string, index: number): number {
  const letter = typed.charAt(index);
  if (letter === typed[index - 1]) return COST.doubled;
  if (letter === "e") return COST.addedE;
  if (letter === typed[index - 2] || letter === typed[index + 2]) return COST.echoed;
  const isBrushed = [index - 1, index + 1].some((beside) => NEIGHBOURS.has(letter + typed.charAt(beside)));
  return isBrushed || VOWELS.test(letter) ? COST.addedVowelOrNeighbour : COST.added;
}

function costOfReplacing(meant: string, typed: string): number {
  const pair = meant + typed;
  if (VOWELS.test(meant) && VOWELS.test(typed))
    return /^[aei]+$/.test(pair) ? COST.weakVowel : COST.wrongVowel;
  return SAME_SOUNDS.has(pair) || NEIGHBOURS.has(pair) ? COST.sameSoundOrNeighbour : COST.wrong;
}

function pairsWithin(groups: readonly string[]): Set<string> {
  return new Set(
    groups.flatMap((group) => Array.from(group).flatMap((a) => Array.from(group, (b) => a + b))),
  );
}
