// Some people spell by ear. No count of wrong letters finds what they meant.

/** Each spelling of a sound, and the ways in which it is written by ear. */
const BY_EAR = `wh:w wr:r kn:n ph:f gh:f ck:k,c ch:k,sh,tch tch:ch sh:s,ch s:sh,z c:s,k x:ks,cks qu:kw,qw dge:j,ge g:j th:f,v,d
  ea:ee,e,i ee:ea,e,i ie:ee,e ei:ee,e oo:u,ew u:oo ew:oo,u ue:oo,ew ou:ow,u,o ow:ou,o oa:o ai:a,ay ay:ai,a,ey oi:oy oy:oi au:o,or aw:o,or
  ight:ite,it,yt ould:ud,ood ough:uf,uff,o,u ought:ort,ot augh:af,aff tion:shun,shon,shin,sion sion:shun,tion,shon ture:cher,chur
  ous:us le:el,ul,al er:a,ur,ir or:er,ur ur:er,ir ir:er,ur ear:er,ur ed:d,t y:ee,ie,i ome:um one:un ove:uv ase:ace se:z ce:s,se mb:m
  ail:ale ain:ane ait:ate ake:aik ame:aim ate:ait ode:oad oad:ode eak:ake`;

/** What was meant, and what was typed for it. */
export const SOUNDS: readonly (readonly [meant: string, typed: string])[] = BY_EAR.split(/\s+/).flatMap(
  (entry) => {
    const [meant = "", typed = ""] = entry.split(":");
    return typed.split(",").map((each) => [meant, each] as const);
  },
);

/** Short words that are too far from their usual misspellings, or too near to other words, to be found by a search. */
const KNOWN = `what:wat,wut,wot,waht does:dus,duz,doez,deos doesn't:dusnt,duznt,dosnt,dosent,dusent,doesent why:wy,whi
  when:wen where:wher,whare which:wich,whitch with:wiv,wif was:wuz,woz,waz because:becuz,becos,bcuz,becoz,bicos
  could:cud,coud,culd should:shud,shoud,shuld would:wud,woud,wuld can:kan please:pleez,plez,pleaz,plese,pleese
  this:thiz,ths that:tht the:teh,hte,thw they:thay there:ther,thair their:thier have:hav,ahve and:adn,ahd
  you:yu,yoo,yuo your:yor,yur some:som,sume something:sumthing,sumthin,somthing,sumfing any:eny,eni anything:enything many:meny
  know:knoe,kno,noe mean:meen means:meens need:nead make:mak,maik work:wrk,werk,wurk works:werks,wurks working:werking,wurking,workin
  install:instal column:colum allow:alow test:tets cache:cach,cahce help:halp,hlep fix:fiks,fics sure:shure,shur again:agen,agian says:sez one:wun once:wunce enough:enuf,enuff
  right:ryte wrong:rong new:nue how:hau,hou,hwo not:nto,nott out:otu,owt about:abowt,abot from:frum,fomr
  want:wnat,wnt,wan't just:jus,jsut like:lik,lyk use:yoos,yuse,yuz very:verry every:evry still:stil well:wel whole:whol people:peeple,peple
  can't:cant won't:wont what's:whats,wats,wuts that's:thats there's:theres here's:heres where's:wheres you're:youre they're:theyre
  I've:ive you've:youve we've:weve you'll:youll a_lot:alot as_well:aswell on_top:ontop in_case:incase in_depth:indepth`;

const KNOWN_MISSPELLINGS = new Map(
  KNOWN.split(/\s+/).flatMap((entry) => {
    const [meant = "", typed = ""] = entry.toLowerCase().split(":");
    return typed.split(",").map((each) => [each, meant.replace("_", " ")] as const);
  }),
);
const NEGATIVE = /^(is|are|was|were|do|does|did|has|have|had|could|should|would|must|need)nt$/;
/** As near to "successfully" as to "successful". */
const DOUBLED_FUL = /^(?:(?:un)?success|help|use|care|meaning|power|beauti|wonder|grace|hope|thank)full$/;

export function knownCorrection(typed: string): string | undefined {
  if (NEGATIVE.test(typed)) return typed.replace(NEGATIVE, "$1n't");
  return DOUBLED_FUL.test(typed) ? typed.slice(0, -1) : KNOWN_MISSPELLINGS.get(typed);
}

/** The spellings that a word written by ear may stand for, with one sound respelt. */
export function soundAlikes(typed: string): string[] {
  return SOUNDS.flatMap(([meant, heard]) => {
    const spellings: string[] = [];
    for (let at = typed.indexOf(heard); at >= 0; at = typed.indexOf(heard, at + 1))
      spellings.push(typed.slice(0, at) + meant + typed.slice(at + heard.length));
    return spellings;
  });
}
