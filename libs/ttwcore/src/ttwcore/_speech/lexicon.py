"""The words by which a line claims that somebody did something."""

import re

# In order: where two match at one place, the first holds. A ~ marks words that name the other
# party first, as "stings" does the loser.
_WORDS = {
    "acquit": r"not (?:guilty|proven)|acquit\w*|walks? free|walked free|goes free|went free"
    r"|cleared(?! \d)|innocent|exonerat\w+|pardon(?:s|ed)|lets? (?=.*\bgo\b)",
    "default": r"(?:cannot|can't|could not|couldn't|fail(?:s|ed)? to|did not|didn't) (?:re)?pay"
    r"|default\w*",
    "convict": r"guilty|convict\w*|fine[sd]|sentenc(?:es|ed)|punish\w*",
    "investigate": r"investigat\w+|open(?:s|ed)? (?:a |an |her )?(?:case|inquiry)|prob(?:es|ed)"
    r"|summon(?:s|ed)|on trial",
    "testify": r"testif\w+|takes the stand|took the stand",
    "recant": r"recant\w*|(?:takes|took) (?:it all )?back",
    "report": r"report(?:s|ed)|inform(?:s|ed) on|denounc\w+|snitch\w*",
    "exile": r"exil(?:es|ed)|banish\w*",
    "bankrupt": r"bankrupt\w*|goes bust|went bust",
    "flee": r"flees?|fled|bolt(?:s|ed)|(?:runs?|ran) (?:off|away)|abscond\w*",
    "leave": r"(?:leaves?|left) the wood",
    "return": r"return(?:s|ed)|is back|(?:comes?|came) (?:home|back)",
    "betray": r"betray\w*|(?:sells?|sold) (?:\w+ )?out|double-cross\w*|backstab\w*|traitor",
    "cheat": r"cheat\w*|swindl(?:es|ed)|rob(?:s|bed)?|steal\w*|stolen?|trick(?:s|ed)|fleec\w+"
    r"|dup(?:es|ed)|conned|cons|scam\w*|defraud\w*",
    "lie": r"lie[sd]?|lying|liar|misle(?:ads?|d)|deceiv\w+|fool(?:s|ed)",
    "blackmail": r"blackmail\w*|extort\w*",
    "bribe": r"brib\w+|tamper\w*",
    "break": r"(?:breaks?|broken?) (?:\w+ )?(?:promise|word)",
    "keep": r"(?:keeps|kept) (?:\w+ )?(?:promise|word)",
    "lend": r"lend\w*|lent|loaned|loans",
    "borrow": r"borrow\w*",
    "owe": r"owe[sd]?",
    "pay": r"(?:re)?pa(?:ys?|id|ying)|giv(?:es?|en|ing)|gave|hand(?:s|ed)|grant\w*|transfer\w*",
    "back": r"back(?:s|ed)|invest(?:s|ed)",
    "ally": r"all(?:y|ies|ied|iance)|pact|cartel|team(?:s|ed)? up|join(?:s|ed) forces"
    r"|fix(?:es|ed)? (?:their |our )?prices",
    "part": r"split(?:s)? up|part(?:s|ed)? ways|end(?:s|ed) (?:the|their|our) pact",
    "refuse": r"refus(?:es|ed)|reject(?:s|ed)|turn(?:s|ed) (?:\w+ )?down|declined",
    "accept": r"accept(?:s|ed)",
    "slander": r"slander\w*|(?:speaks?|spoke) ill|smear(?:s|ed)|blackens|insult(?:s|ed)",
    "praise": r"prais(?:es|ed)|(?:speaks?|spoke) well|toasts",
    "call": r"margin call",
    "dump": r"dump\w*|flood(?:s|ed)",
    "hoard": r"(?:holds?|held) back|withh[eo]ld\w*",
    "buy": r"buy\w*|bought|purchas\w+|stocks up|carries off",
    "sell": r"sell(?:s|ing)?|sold|unload\w*",
    "need": r"need\w*|lack\w*|(?:out|short) of",
    "make": r"mak(?:e|es|ing)(?! (?:\d|a killing|a fortune|sure|it|me|you))|produc\w+",
    "win": r"wins?|won(?!')|winning|gain(?:s|ed)?|profit\w*|earn(?:s|ed)|clear(?:s|ed)"
    r"|ma(?:kes?|de) (?=\d)|ma(?:kes?|de) a (?:killing|fortune)|triumph\w*|cash(?:es|ed) in",
    "lose": r"los(?:es?|t|s|ses|ing)|fail(?:s|ed)|blows? up|blew up",
    "~lose": r"stings?|stung|burn(?:s|ed|t)|ruin(?:s|ed)",
    "rise": r"ris(?:es?|en|ing)|rose|soar\w*|surg\w+|climb\w*|jump\w*|(?:sky)?rocket\w*|boom\w*"
    r"|increas\w+|rall(?:y|ies|ied)|spik\w+|doubl(?:es|ed)|dearer|higher|up(?! for| with| on)",
    "fall": r"f[ae]ll(?:s|en|ing)?|crash\w*|drop\w*|plung\w+|plummet\w*|s[iau]nk\w*|slump\w*"
    r"|collaps\w+|tumbl\w+|declin(?:es?|ing)|decreas\w+|halve[sd]|cheaper|lower|down",
    "hungry": r"hungry|starv\w+",
    "cold": r"freezing|shiver\w*|no fire|cold night",
    # Nothing in the wood ever makes these true.
    "invent": r"die[sd]|dead|kill(?:s|ed)|murder\w*|marri\w+|arrest\w*|jail\w*|imprison\w*"
    r"|resign\w*|elect(?:s|ed)|attack\w*|crowned|announc\w+|acquir\w+|merge[sd]?",
}
RELATIONS = tuple(_WORDS)
ANY_RELATION = re.compile(
    "|".join(rf"\b(?P<r{at}>{words})(?:\b|(?<= ))" for at, words in enumerate(_WORDS.values())),
    re.IGNORECASE,
)
OF_A_PRICE = ("rise", "fall")
UNDERGONE = ("convict", "acquit", "exile", "investigate")
"""With one party named, it is the one that this was done to."""

NEGATION = re.compile(
    r"\b(?:not|never|no|nobody|nothing|cannot|neither|nor)\b|n't\b", re.IGNORECASE
)
FUTURE = re.compile(
    r"\b(?:will|shall|going to|about to|soon|next|tomorrow|expect\w*|may|might)\b|'ll\b",
    re.IGNORECASE,
)
CLAUSE_ENDS = re.compile(
    r"[.!?;:()\[\]](?!\d)|,(?!\d)| - |\b(?:but|because|while|after|since|so|when|as)\b",
    re.IGNORECASE,
)
NUMBER = re.compile(
    r"\d+(?:[.,]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|"
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|"
    r"(?:dozen|hundred|million|billion)s?|thousands?(?! token wood))\b",
    re.IGNORECASE,
)
