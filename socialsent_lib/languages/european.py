"""Rules for German, French and Spanish."""

from socialsent_lib.languages.rules import Language, Words, snowball, words

_ELIDED = words("c d j l m n s t qu jusqu lorsqu puisqu quoiqu")


def _inflected(stems: str, endings: str) -> Words:
    return frozenset(stem + end for stem in stems.split() for end in ["", *endings.split()])


def split_elision(word: str) -> tuple[list[str], str]:
    """l'amour -> l', amour; aujourd'hui stays whole."""
    head, _, rest = word.partition("'")
    return ([f"{head}'", rest], rest) if rest and head in _ELIDED else ([word], word)


GERMAN = Language(
    code="de",
    name="German",
    stop_words=words("""
        der die das den dem des ich du er sie es wir ihr mich dich sich uns euch mir dir ihm ihn
        ihnen man bin bist ist sind seid war waren gewesen habe hast hat haben hatte hatten wird
        werden wurde wurden worden würde kann können konnte muss müssen soll sollte will an am auf
        aus bei beim bis durch für gegen in im ins mit nach über um unter von vom vor zu zum zur
        als wie wenn weil dass daß ob da dann denn so auch noch nur schon sehr hier dort was wer wo
        oder
    """)
    | _inflected("ein mein dein sein ihr unser dies jed all welch", "e em en er es"),
    negators=words("nicht nie niemals nichts ohne weder kaum")
    | _inflected("kein", "e em en er es"),
    ands=words("und sowie"),
    buts=words("aber doch jedoch sondern"),
    degree_words=words("sehr so ganz recht ziemlich wirklich zu äußerst auch ein eine"),
    negating_prefixes=("un", "miss"),
    opposed_suffixes=(("los", "voll"), ("lose", "volle"), ("losen", "vollen"), ("los", "")),
    group_words=_inflected(
        "mann männer frau mädchen junge kind schwul lesbe lesbisch homosexuell schwarz weiß jude "
        "jüdisch muslim muslimisch christ türke türkisch araber ausländer migrant flüchtling",
        "e n en er es",
    ),
    roots=snowball("german"),
    capitals_mark_names=False,  # every noun has a capital
)

FRENCH = Language(
    code="fr",
    name="French",
    stop_words=words("""
        le la les un une des du de au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre
        nos votre vos leur leurs je tu il elle on nous vous ils elles me te se lui moi toi y en qui
        que quoi dont où suis es est sommes êtes sont était étaient été être ai as a avons avez ont
        avait avaient avoir à dans par pour sur sous avec chez entre vers comme si quand donc car
        ne plus très aussi tout tous toute toutes même cela ça ou
    """)
    | {f"{head}'" for head in _ELIDED},
    negators=words("pas jamais rien sans ni aucun aucune guère"),
    ands=words("et"),
    buts=words("mais pourtant"),
    degree_words=words("très si assez plutôt vraiment trop plus aussi un une"),
    negating_prefixes=("in", "im", "ir", "il", "mal", "dés", "mé"),
    group_words=_inflected(
        "homme femme fille garçon enfant gay lesbienne homosexuel noir blanc blanche juif juive "
        "musulman chrétien arabe africain asiatique immigré migrant réfugié étranger",
        "e s es",
    ),
    roots=snowball("french"),
    analyse=split_elision,
)

SPANISH = Language(
    code="es",
    name="Spanish",
    stop_words=words("""
        el la los las lo un una unos unas al del de este esta estos estas ese esa esos esas eso
        esto mi mis tu tus su sus yo tú él ella ellos ellas nosotros usted me te se nos le les que
        qué quien cual donde cuando como soy eres es somos son era eran fue ser sido estoy está
        están estaba estar he has ha han había haber hay a en con por para sobre entre hasta desde
        si porque pues ya muy más también todo toda todos todas o u
    """),
    negators=words("no nunca jamás nada sin ni tampoco ningún ninguna ninguno apenas"),
    ands=words("y e"),
    buts=words("pero sino aunque"),
    degree_words=words("muy tan bastante realmente demasiado más también un una"),
    negating_prefixes=("in", "im", "ir", "des"),
    group_words=_inflected(
        "hombre mujer gay lesbiana homosexual musulmán musulman árabe inmigrante migrante", "s es"
    )
    | _inflected(
        "niñ chic negr blanc judí cristian gitan latin african refugiad extranjer", "o a os as"
    ),
    roots=snowball("spanish"),
)
