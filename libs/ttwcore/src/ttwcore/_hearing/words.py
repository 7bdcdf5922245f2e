"""The rule-based listener, which needs no model."""

from ttwcore._hearing.cues import Cues, says
from ttwcore._hearing.mentions import neutral
from ttwcore._hearing.setting import Setting
from ttwcore.contracts.talk import Act

_I_WILL = r"(?:i'll|i will|i shall|i'm going to|i'm gonna)"
_I_WONT = r"(?:i won't|i will not|i shall not|i shan't|(?:i'll|i will|i shall|i'd) never)"
_WRONGS = r"short|bet|tell|breathe|betray|reveal|expose|lie|cheat|let|touch|harm|hurt|sell|again"
_OPENING = r"(?:^|(?<=[,.;:!?] ))(?:so |and |but |well |sam )?"
_PRAISE = (
    r"clever\w*|brilliant|wise|wisest|wisdom|genius|finest|best|lovely|beautiful|gorgeous|handsome|"
    r"magnificent|splendid|wonderful|marvell?ous|amazing|superb|excellent|delicious|sweetest|great|"
    r"smart\w*|sharpest|talent\w*|charming|impressive|perfect|exquisite|treasure|delight\w*|"
    r"admire|adore|awesome|stunning|remarkable|bravo|elegant|radiant|outstanding|extraordinary|"
    r"impressed|dazzling|finer|honest|kind|star|jewels?|honour|graceful\w*|good at|well done|"
    r"kindest|nice|good work|marvel"
)
_IRONY = (
    r"^(?:oh|wow|ah),? (?:\w+ )?(?:wow|great|brilliant|bravo|genius|well done|how|what a|sure|yes)|"
    r"slow clap|congratulations|for an? (?:\w+ )?(?:rock|stump|slug|worm)|said no one|"
    r"all by yourself|if only|as always|truly"
)

_CUES: Cues[Act] = Cues(
    {
        "threaten": {
            r"or (?:suffer|die|be|get|lose)|you're (?:dead|toast|finished|next)|"
            r"days are numbered": 4,
            r"(?:don't|do not) (?:make|test|cross) me|"
            r"(?:if|unless) you (?:don't|talk|keep|ever)": 3,
            r"(?:ruined|crushed|hurt|enemy|painful|funeral|grave|misery|axe|wolves|sleep)": 2,
            r"or else|or (?:i'll|i will|you'll|you will|your)|otherwise|last (?:warning|chance)": 4,
            r"(?:you'll|you will|make you) (?:be sorry|regret|pay|suffer|wish|lose|starve)": 6,
            r"(?:shame|pity|tragic|unfortunate|terrible) if|hate (?:for|to see)|accidents?": 6,
            r"watch your|or i|cross me|one (?:more )?word|i know where you|sleep with": 4,
            r"pay (?:up|me)|mouth shut|(?:keep|stay) (?:quiet|silent)|hold your tongue": 2,
            r"(?:ruin|destroy|crush|bury|end|break|hurt|kill|skin|bankrupt|finish) you\w*": 4,
            r"burns?|fires?|flammable|consequences|warn\w*|careful|beware|disappear\w*|stew": 2,
            rf"and {_I_WILL}|and you(?:'re|'ll)|threat\w*|if you": 1,
        },
        "apologise": {
            r"sorry|apologi[sz]e|apolog(?:y|ies)|forgive\w*|pardon me|mea culpa|amends": 4,
            r"my (?:bad|fault|mistake)|i (?:\w+ )?regret|i was (?:\w+ )?wrong|ashamed": 4,
            r"i (?:should not|shouldn't|should never|never should) have|i wronged|"
            r"i take it back": 4,
            r"i feel (?:so )?(?:awful|terrible|dreadful|bad|rotten)|(?:wrong|cruel|unfair) of me|"
            r"i messed up": 4,
            r"out of line|remorse|i wish i (?:had|hadn't)|i had no right|didn't mean|"
            r"your pardon": 4,
        },
        "offer": {
            r"would you like|shall (?:we|i)|why don't we|name your price|bankroll|i'm paying": 3,
            r"(?:want|wanna|like|care|need) (?:to |for )?(?:a |some )?(?:borrow|loan|tip)": 5,
            r"lend|loan|borrow|bribe|pact|alliance|corner|fund|broker|tip|team up": 2,
            r"\d+ ?(?:%|percent)|percent|interest|in (?:exchange|return)|deal|interested": 2,
            r"offer\w*|propos\w+|how about|what do you say|here's|take (?:it|this|these)|let's": 2,
            rf"{_I_WILL} (?:pay|give|lend|fund|broker|sell)|(?:is|are) yours|for your silence": 2,
            r"\d\d+|hundred|fifty|twenty|thirty|forty|sixty|seventy|eighty|ninety": 2,
        },
        "promise": {
            rf"{_I_WILL}|you'll never|you shall": 2,
            r"my honou?r|rely on me|between us|in future|no more|i'm not going to|one day": 2,
            r"promise|swear|vow|pledge|my word|oath|cross my heart|count on me|guarantee": 4,
            rf"{_I_WONT}(?: \w+){{0,2}} (?:{_WRONGS})": 4,
            r"safe with me|(?:are|is) safe|sealed|rest assured|from now on|never again": 4,
            rf"{_I_WILL} (?:always|keep|be there|stand by|protect|help)|to (?:the|my) grave": 3,
            r"when(?:ever)? you need|next (?:turn|time|week|season)|later|someday": 1,
        },
        "accuse": {
            r"you (?:\w+ed|took|hid|made|set)|you've been|stop \w+ing|you(?: are|'re) \w+ing": 2,
            r"you (?:mean|plan|intend) to|did you (?:\w+ )?(?:lie|think)|coincidence|it's you": 3,
            r"informant|informer|spy|spying|snitch\w*|traitor|swindler|liar|fraud|copycat|thief": 3,
            r"admit|confess|(?:don't|do not) deny|i know (?:you|what you|about)|"
            r"i (?:saw|caught) you": 4,
            r"you(?:'ve| have|'re| are)?(?: been)? (?:\w+ )?(?:lied|lying|cheat\w+|stole\w*|"
            r"betray\w+|hoard\w+|copy\w+|copied|plott\w+|planning|tricked|swindled|broke|told|"
            r"ratted|cornering|hiding|feeding|reporting|working for|protecting|guarding|sold)": 4,
            r"(?:aren't|didn't|haven't|weren't) you|it was you|behind my back|secretly|onto you": 3,
            r"accus\w+|suspect|revenge|false|fake|lies": 1,
        },
        "insult": {
            r"sucks|bore|amateur|freak|eyesore|thick|grubby|lazy|revolting|dim|brains?|rat|worm": 2,
            r"idiot\w*|fool|stupid\w*|moron|dumb\w*|pathetic|useless|worthless|ugly|disgusting|"
            r"imbecile|dimwit\w*|halfwit|loser|coward\w*|vermin|pest|stinks?|smell|reek|mangy|"
            r"rubbish|garbage|trash|worst|dull|boring|incompetent|brainless|dolt|clown|joke|"
            r"disgrace|miserable|wretched|rotten|suck|oaf|buffoon|embarrass\w+|flea\w*": 3,
            r"shut up|get lost|(?:hate|despise) you|nobody likes|waste of|more (?:brains|sense)": 3,
        },
        "boast": {
            r"fortunes?|richest|richer|rich|loaded|mansions?|millionaire|undefeated|masterpiece": 2,
            r"i(?:'ve| have| can| could)? (?:never|always|bribed|make|invented)|mine": 1,
            r"(?:i'm|i am) (?:\w+ ){0,3}(?:rich\w*|clever\w*|genius|best|greatest|smartest|king|"
            r"powerful|untouchable|unstoppable|wealth\w*|brilliant|legend|invincible)": 5,
            r"i (?:\w+ )?(?:own|rule|control|run|made|rigged|fooled|crashed|outsmarted|doubled|"
            r"tripled|bought|bribed|shorted|cornered|earned|win|won)|i never lose": 3,
            r"my (?:\w+ )?(?:fortune|wealth|vaults?|purse|genius|riches|empire|profits?)": 3,
            r"(?:nobody|no one|can't|never) (?:\w+ ){1,2}me|than (?:me|i)|got away|i could buy": 3,
        },
        "flatter": {
            _PRAISE: 2,
            r"thanks?|grateful|i (?:love|like) your?|no one \w+ (?:like|better)": 2,
        },
        "ask": {
            r"describe|explain|forecast|gossip|info|price of|(?:want|like) to hear": 2,
            rf"{_OPENING}(?:what(?! an? )|what's|who|who's|why|where|when|which|how|how's)": 2,
            r"tell me|(?:want|like|need) to know|wonder\w*|curious|any (?:news|word|idea)": 3,
            r"do you (?:know|think)|have you (?:heard|seen)|thoughts on|your (?:opinion|take)": 3,
            rf"{_OPENING}(?:is|are|does|do|did|will|has|can|should) \w+|prices?|news": 1,
        },
        "chat": {
            r"how are you|how's it going|how do you do|what's up|weather|(?:nice|lovely) day": 4,
            r"good (?:morning|evening|day|night|afternoon)|hello|hi|hey|goodbye|bye": 1,
        },
    }
)


def act_of(text: str, setting: Setting) -> Act:
    """The act whose cues weigh most. A cue that is denied ("I'm not sorry") weighs nothing."""
    line = neutral(text, setting)
    points = _CUES.points(line)
    if "?" in line:
        points["ask"] += 2
    if points["flatter"] and (points["insult"] or says(_IRONY, line)):
        points["insult"] += 3
    best = max(points, key=points.__getitem__)
    return best if points[best] > 1 else "chat"
