"""What each element of TEI means for the running text, after the TEI P5 Guidelines."""

from lxml import etree

ROOTS = {"TEI", "TEI.2", "teiCorpus", "text", "group", "body", "div"}
DOCUMENTS = {"TEI", "TEI.2", "teiCorpus"}
DIVISIONS = {"text", "front", "body", "back", "div", *(f"div{level}" for level in range(1, 8))}
PARAGRAPHS = {"p", "ab", "head", "lg", "list", "table", "cit", "titlePage", "trailer"}
SPEECHES = {"sp", "u"}
TOKENS = {"w", "pc"}
CLITICS = {
    clitic.replace("'", apostrophe)
    for clitic in ("'s", "'re", "'ve", "'ll", "'d", "'m", "n't")
    for apostrophe in "'’"
}
BREAKS = {"lb", "cb", "pb"}
# Each starts and ends a line, so that no two words fuse.
LINES = PARAGRAPHS | {
    *("l", "s", "item", "cell", "label", "line", "space", "pause", "figure", "titlePart"),
    *("opener", "closer", "salute", "signed", "dateline", "byline", "addrLine", "postscript"),
    *("docAuthor", "docDate", "docImprint", "argument", "epigraph", "floatingText", "div"),
}
# What is seen or heard, and not said. It parts the words around it.
NOT_SPEECH = {"stage", "castList", "kinesic", "vocal", "incident", "camera", "sound", "tech"}
NOT_TEXT = {
    *("fw", "del", "surplus", "gap", "metamark", "figDesc", "desc", "formula", "math", "rt"),
    *("rdg", "wit", "witDetail", "listWit", "listApp", "index", "interp", "interpGrp", "spanGrp"),
    *("fs", "linkGrp", "timeline", "certainty", "facsimile", "standOff", "binaryObject"),
}
# The sections of a parliament's sitting, in which a note is the stenographer's.
SITTINGS = {"debateSection", "commentSection"}
# These are gathered whole before they are read.
ALTERNATIVES = {"choice", "app", "subst"}
_SUPERSEDED = {"sic", "orig", "abbr", "am"}  # beside what the editor put for them


def chosen(alternatives: etree._Element) -> list[etree._Element]:
    """The editor's reading, or else the first. The layout between them is no space in the word."""
    if alternatives.tag == "subst":
        return list(alternatives)
    if alternatives.tag == "app":
        readings = _readings(alternatives)[:1]
    else:
        editors = [each for each in alternatives if each.tag not in _SUPERSEDED]
        readings = (editors or alternatives[:])[:1]
    # A page may turn in the other reading alone.
    turns = any(reading.findall(".//pb") for reading in readings)
    return readings if turns else [*readings, *alternatives.iter("pb")]


def _readings(entry: etree._Element) -> list[etree._Element]:
    """An apparatus entry's lemma, or else its variants. With `from` or `loc` it only refers
    to words that stand in the running text, so its variants are not read.
    """
    lemmas = list(entry.xpath("lem | rdgGrp/lem"))
    if entry.get("from") or lemmas or entry.get("loc"):
        return [] if entry.get("from") else lemmas
    readings = list(entry.xpath("rdg | rdgGrp/rdg"))
    for reading in readings:
        reading.tag = "lem"
    return readings
