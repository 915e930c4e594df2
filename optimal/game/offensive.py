"""Slurs and obscenities: no Pairdle board spells one, and none is advised when another guess ties.

The list is model-labelled. A change alters the shipped trees, and for longer words the Pairdle board of some seeds.
"""

import re
from functools import cache

# Each pattern matches from the start of a longer word. They err towards leaving a harmless word out.
_SLURS = """
    blackamoor chink(s|ed|ing)$ coolie cretin crippl dagoes dark(ey|ie) dyke fagg fagot golliwog goyish greasers?$
    gringo gypp gypster half(breed|caste) homosexual honk(ey|ie) imbecile jigaboo kaff?ir krauts midget mongol
    morons?$ mulatt negr(ess|o) nigg[ae] octoroon orientals?$ papis pick?aninn poof(ter|s) popery popish quadroon
    queer redneck redskin retard(s|ed)?$ sambos sheen(y|ies)$ shiksa siss(y|ie) spastic squaws trann wetback whitey
"""
_OBSCENITIES = """
    .*(fuck|whor[ei]|cunt) (bull|horse|dip|ape|bat)?shit arsehol asshol b[ao]llo(ck|x) bastard bimbo bitch blowjob
    boners boobies bugger catamit cocksuck cockup condoms?$ crapp(ed|er|y|ie[rs]t?$|ing) dickhead dildo
    fart(ed|ing)$ fellat frigg goddam harlot hookers?$ incest jackass masturb molest nook(ie|y) orgasm pa?edophil
    peckers?$ pederast piss porn pricks prostitut puss(y$|ies$) rapers? raping rapist schlong schmuck shagg(ed|ing)
    skank slut sodom titt(y|ie) tosser wank
"""
# Whole words of up to five letters, English and then Portuguese. Every solve looks up every guess here.
_SHORT = """
    abbos abos arsed arses asses bimbo bitch boche boner boobs boong chink choad chode clits cocks coon coons cooze
    craps crips cuck cucks cums cunt cunts dago dagos darky dicks dikey dildo dinge dyke dyked dykes dykey fag faggy
    fagot fags farts felch fuck fucks gimps gippo gipsy gook gooks gooky goyim gyppo gyppy gypsy hebes homo homos honky
    horny hussy injun japs jewed jewie jism jisms jizz kafir kike kikes kraut lesbo lezzy lubra lynch micks milf milfs
    mongs moron munts nazis neger negro nigga nigre nonce nooky paki pakis pansy penis pikey piss pissy polak ponce
    poofs poofy poons poove porn porno porns porny prick pubes pussy queer quims rape raped raper rapes sambo semen
    shags shat shit shite shits sissy skank slags slave slut sluts sodom spazz sperm spic spick spics spiks squaw tards
    tits titty turd turds twat twats wank wanks wanky wench whore wog wogs wop wops yids
    bicha bosta corno cuzao foda fodas foder fodeu merda porra puta putas putos veado viado xotas
"""
_SHORT_WORDS = frozenset(_SHORT.split())


@cache
def _longer() -> re.Pattern[str]:
    return re.compile("|".join((_SLURS + _OBSCENITIES).split()))


def is_offensive(word: str) -> bool:
    return word in _SHORT_WORDS if len(word) <= 5 else _longer().match(word) is not None
