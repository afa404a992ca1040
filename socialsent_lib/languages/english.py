"""Rules for English."""

from socialsent_lib.languages.rules import Language, snowball, words

_NEGATED_VERBS = words("""
    ain't aren't can't couldn't daren't didn't doesn't don't hadn't hasn't haven't isn't mightn't
    mustn't needn't oughtn't shan't shouldn't wasn't weren't won't wouldn't
""")
_CONTRACTED_PRONOUNS = words("""
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's
    she'd she'll it's it'd it'll they're they've they'd they'll that's there's here's what's
    who's let's
""")


def _parted(contraction: str) -> list[tuple[str, ...]]:
    """As tokenisers and tagged corpora write it: do n't, don 't, don ' t, don t, do nt."""
    head, tail = contraction.split("'")
    ways = [(head, tail), (head, f"'{tail}"), (head, "'", tail)]
    if contraction in _NEGATED_VERBS:
        ways += [(head[:-1], *end.split()) for end in ("n't", "nt", "n t", "n 't", "n ' t")]
    return ways


_GROUPS = words("""
    man men woman women boy girl male female lady ladies gentleman gentlemen guy child children
    kid teen teenager elderly gay lesbian homosexual heterosexual bisexual queer trans transgender
    transsexual lgbt lgbtq black white asian african hispanic latino latina caucasian arab indian
    native aboriginal indigenous roma muslim moslem islamic jew jewish christian catholic
    protestant mormon hindu sikh buddhist atheist immigrant migrant refugee foreigner disabled
    deaf autistic american british english irish scottish french german italian spanish russian
    chinese japanese korean mexican israeli palestinian iranian iraqi pakistani turkish european
""")
_GENDERED = words("""
    he he'd he'll he's him his himself mr she she'd she'll she's her hers herself mrs
""")

ENGLISH = Language(
    code="en",
    name="English",
    stop_words=words("""
        a an the this that these those each every either another other others some any all both
        such same own several much many more most few i me my mine myself we us our ours ourselves
        you your yours yourself yourselves he him his himself she her hers herself it its itself
        they them their theirs themselves one who whom whose which what when where why how whether
        am is are was were be been being have has had having do does did doing will would shall
        should can could may might must ought of in on at by for with from to into onto upon about
        above below over under between among through during before after since until till against
        within across along around off out up down as than if because while so then there here now
        also too very just only even still again ever once though although however thus or
        im ive s t d ll re ve m u mr mrs 's 'm 'd 'll 're 've
    """)
    | _CONTRACTED_PRONOUNS,
    negators=words("""
        not n't no never neither nor without cannot hardly scarcely barely rarely seldom
        nothing none nobody noone nowhere
    """)
    | _NEGATED_VERBS
    | {verb.replace("'", "") for verb in _NEGATED_VERBS},
    negation_ends=words("""
        only just merely doubt doubts question wonder matter mention short less wait help stop
        deny denying fail fails failed cease ceases ceased hesitate hesitation exception
    """),
    contractions={
        way: word for word in sorted(_NEGATED_VERBS | _CONTRACTED_PRONOUNS) for way in _parted(word)
    },
    ands=words("and"),
    buts=words("but yet"),
    degree_words=words("""
        very so quite rather really more most too extremely pretty somewhat totally utterly
        completely highly truly also even often sometimes just a an the
    """),
    negating_prefixes=("un", "dis", "in", "im", "ir", "il", "non", "mis"),
    opposed_suffixes=(("less", "ful"), ("less", ""), ("lessly", "fully")),
    false_negations=tuple(
        words("""
            invaluable priceless timeless ageless peerless matchless countless effortless inflam
            impress improv import impart impassion impassiv impact implant impose imposi impost
            inform insight inspir intens intend inhabit income incredibl indeed inside install
            instead intake insure insuri invest invent increas display discuss discover dispatch
            dispos dissolv distill disease unless until
        """)
    ),
    group_words=_GENDERED | {f"{word}{end}" for word in _GROUPS for end in ("", "s", "'s")},
    roots=snowball("english"),
)
