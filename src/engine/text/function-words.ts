const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Frequent in English prompts, and neither a word of its neighbours nor borrowed by them. */
export const ENGLISH_WORDS = setOf(`
  the this that these those and with from how why what when where which who can could should would does did
  are were been has have it its it's you your my our they them their there not don't doesn't isn't can't
  please into about if or but at by then than some any be make need explain write
`);

/** Frequent in English, and in some other language too. */
export const SHARED_WORDS = setOf("a i in is to do of on an as we me no so was for all will also he had");

/** Frequent in another language that is typed in Latin letters. Many are in English word lists by accident. */
export const FOREIGN_WORDS = setOf(
  [
    /* German */ `der die das dem des ein eine einen und ist sind nicht ich du wir mir mich bitte mit von zu
      zum zur im auf aus bei wie warum wo oder aber auch noch nur mal hier diese kann mach wenn nach den`,
    /* French */ `le la les un une de et est sont je tu il nous vous ce cet cette ces mon ma mes moi ne pas
      que qui quoi pour dans sur avec sans au aux ou mais merci stp svp peux fais`,
    /* Spanish */ "el los las una del en es y por para con sin como este esta esto mi lo se su hay pero haz",
    /* Portuguese */ "o um uma da dos na nao em ao meu minha esse essa isso sem mas eu voce pra tem ser",
    /* Italian */ "di della dei nel nella che non sono gli questo questa mio puoi fai anche cosa si ti ci",
    /* Dutch */ "het een van niet ik je jij wat hoe deze dit dat voor naar op te er zijn kun maak mijn aan",
    /* Nordic */ "och att det inte jag og ikke jeg ett har kan som av af til",
    /* Slavic */ "nie jest sie jak czy ze za od po kak chto eto etot mne nado pochemu pozhaluysta ty ya",
    /* Hindi */ "hai hain ka ki ke ko kya kyu kyun kaise karo kar yeh ye mein nahi aur mujhe bhai raha rahi",
    /* Japanese */ "wa wo ni ga kono kore desu kudasai shite",
    /* Indonesian, Turkish */ "yang dan ini itu saya tidak tolong untuk bir bu ve icin neden",
  ].join(" "),
);
