"""TEI other than prose: debates, plays, editions, tagged words and corpora of many texts."""

import gzip

import pytest

import helpers
from helpers import InputError, passages
from helpers._base import limits

TEI = 'xmlns="http://www.tei-c.org/ns/1.0" xmlns:xi="http://www.w3.org/2001/XInclude"'


def tei(body="<p>The town</p>", header="", attributes="", beside=""):
    text = f"<text><body>{body}</body></text>"
    return f"<TEI {TEI} {attributes}><teiHeader>{header}</teiHeader>{beside}{text}</TEI>"


def texts(corpus):
    return [corpus.text(at) for at in range(len(corpus.paragraphs))]


def spoken(corpus):
    return list(
        zip(corpus.paragraphs.speaker.astype(object).fillna(""), texts(corpus), strict=True)
    )


def test_a_sitting_has_a_paragraph_for_each_segment(read_tei):
    corpus = read_tei(
        '<div type="debateSection"><note type="time">Beginn</note><note type="speaker">A</note>'
        '<u who="#A"><seg>Wir tagen</seg><seg>hier<kinesic><desc>Ruf</desc></kinesic>heute</seg>'
        '<note>Glocke</note></u><vocal><desc>Lachen</desc></vocal><u who="#B">Ja <seg>und</seg> '
        'nein<pause/>doch</u><u who="people.xml#A"><p>Eins</p><p>Zwei</p></u></div>'
    )
    assert spoken(corpus) == [
        *(("A", "Wir tagen"), ("A", "hier heute"), ("B", "Ja und nein doch")),
        *(("A", "Eins"), ("A", "Zwei")),
    ]


def test_a_play_has_its_speakers_as_a_column(read):
    play = (
        "<castList><castItem>Ida</castItem></castList><div><head>First act</head>"
        "<stage>Enter Ida</stage><sp><speaker>Ida.</speaker><p>Yes<stage>aside</stage>no</p></sp>"
        '<sp who="#k"><speaker>King</speaker><l>My town</l><l>my <note>A gloss</note>home</l></sp>'
        '<sp who="#k"><speaker>K.</speaker><p>Go</p></sp>'
        '<sp who="#k2"><speaker>King</speaker><p>Stay</p></sp>'
        '<sp who="#m"><speaker>M.</speaker><p>Sir</p></sp></div>'
    )
    cast = '<person xml:id="m"><persName>Maud</persName></person>'
    assert spoken(read(tei(play, cast), "a.xml", language="en")) == [
        *(("", "First act"), ("Ida", "Yes no"), ("King", "My town my home"), ("", "A gloss")),
        *(("King", "Go"), ("King (k2)", "Stay"), ("Maud", "Sir")),
    ]


def header(source="", profile="", published="2014"):
    return (
        '<fileDesc><titleStmt><title type="sub">An essay</title><title type="main">On\n towns'
        "</title><author><persName><surname>Lind</surname><forename>Ada</forename></persName>"
        "<idno>Q1</idno></author><author>Bo Ek <idno>Q2</idno></author></titleStmt>"
        f"<publicationStmt><date>{published}</date></publicationStmt>"
        f"<sourceDesc>{source}</sourceDesc></fileDesc><profileDesc>{profile}</profileDesc>"
    )


@pytest.mark.parametrize(
    ("parts", "year"),
    [
        ({"header": header("<bibl><date>Leipzig, 1887.</date></bibl>")}, 1887),
        ({"header": header("<date>1922</date>", '<creation><date when="1880"/></creation>')}, 1880),
        (
            {
                "header": header(
                    '<date>1922</date><bibl type="firstEdition"><date>1887</date></bibl>'
                )
            },
            1887,
        ),
        ({"header": header(published="1887")}, 1887),
        ({"header": header()}, None),
        (
            {
                "header": header("<date>April, 2015</date>"),
                "beside": '<standOff><event type="print" when="1603">x</event></standOff>',
            },
            1603,
        ),
    ],
)
def test_author_title_and_the_year_of_the_work(read, parts, year):
    (first,) = read(tei(**parts), "a.xml", language="en").paragraphs.to_dict("records")
    assert (first["author"], first["title"]) == ("Ada Lind; Bo Ek", "On towns")
    assert first.get("year") == year


def test_a_corpus_file_has_a_document_for_each_text(read):
    members = [
        tei(header=header(f"<date>{year}</date>"), attributes=name)
        for year, name in [(1887, 'xml:id="a"'), (1912, 'xml:id="a"'), (1922, "")]
    ]
    content = f'<teiCorpus xml:lang="en"><teiHeader/>{"".join(members)}</teiCorpus>'
    corpus = read(content, "all.xml")
    assert corpus.paragraphs.document.tolist() == ["all a", "all a 2", "all 1"]
    assert (corpus.paragraphs.year.tolist(), corpus.language) == ([1887, 1912, 1922], "en")


def test_xinclude_advises_the_folder_which_then_loads(read, tmp_path):
    (tmp_path / "one.xml").write_text(tei(attributes='xml:lang="en"'))
    (tmp_path / "people.xml").write_text(f"<listPerson {TEI}><person>Ida</person></listPerson>")
    with pytest.raises(InputError, match="'one.xml', and nothing is fetched. Load the folder"):
        read(f'<teiCorpus {TEI}><teiHeader/><xi:include href="one.xml"/></teiCorpus>', "all.xml")
    with pytest.warns(UserWarning, match="XInclude|listPerson"):
        assert texts(helpers.load_corpus(tmp_path)) == ["The town"]


@pytest.mark.parametrize(
    ("languages", "attributes"),
    [
        ('<language ident="la" usage="2"/><language ident="de" usage="98"/>', ""),
        ('<language ident="la" usage="2"/><language ident="de"/>', 'xml:lang="en"'),
        ('<language ident="la" usage="2"/>', 'xml:lang="de"'),
        ('<language ident="la"/><language ident="de"/>', 'xml:lang="de-AT"'),
    ],
)
def test_the_main_language(read, languages, attributes):
    content = tei(header=f"<langUsage>{languages}</langUsage>", attributes=attributes)
    assert read(content, "a.xml").language == "de"
    assert read(content.replace("<text>", '<text xml:lang="en">'), "a.xml").language == "en"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("Das <app>\n<rdg>Dorf</rdg>\n<rdg>Haus</rdg></app>", "Das Dorf"),
        ("<app><rdg>Haus</rdg><rdgGrp><lem>Dorf</lem></rdgGrp><wit>B</wit></app>", "Dorf"),
        ('Dorf <app from="#a"><lem>Dorf</lem></app><app loc="3"><rdg>Haus</rdg></app>', "Dorf"),
        ("<w>Go</w> <w>’Tis</w> <w>late</w>", "Go ’Tis late"),
        ("<choice><unclear>Dorf</unclear><unclear>Torf</unclear></choice>", "Dorf"),
        ("<choice><abbr>D.</abbr><expan>Dorf</expan></choice>", "Dorf"),
        ("<choice><sic>Torf</sic><orig>Dorff</orig></choice>", "Torf"),
        ("D<subst>\n<del>a</del>\n<add>o</add>\n</subst>rf", "Dorf"),
        ('Ge<lb break="no"/>\n<pb/>\n<fw>Kopf</fw><lb/>\nmeinde', "Gemeinde"),
        ('Ge-\n<pb/>\n<fw>Kopf</fw>\n<lb break="no"/>meinde', "Gemeinde"),
        ('<hi>Gr</hi>\n<pb break="no"/>\n<hi>und</hi>', "Grund"),
        ("<opener><dateline>Kiel</dateline><salute>Freund</salute></opener>", "Kiel Freund"),
        ("Dorf<index><term>Register</term></index><surplus>Dorf</surplus>", "Dorf"),
        ('<seg xml:id="a">Dorf</seg> <seg xml:id="a">Stadt</seg>', "Dorf Stadt"),
        ("<w>Das</w><name><w>Dorf</w></name><pc>.</pc><w>Ja</w>", "Das Dorf. Ja"),
        ("<w>We</w><w>'re</w>\n<w>do</w>\n<w>n't</w>", "We're don't"),
        ('<w join="right">Ost</w>\n<pc>-</pc>\n<w>west</w>\n<pc join="left">!</pc>', "Ost- west!"),
        ("Do&#xfdd1;rf", "Dorf"),
        ("<w>Ge<lb/>meinde</w>", "Gemeinde"),
    ],
)
def test_an_edition_gives_one_reading(read_tei, body, text):
    assert texts(read_tei(f"<p>{body}</p>")) == [text]


def test_a_word_over_two_pages_stands_on_the_first(read_tei):
    corpus = read_tei('<pb n="1"/><p>Ge<lb break="no"/><pb n="2"/><fw>Kopf</fw>meinde Dorf</p>')
    assert [passages.in_context(corpus, w).page[0] for w in ("Gemeinde", "Dorf")] == ["1", "2"]


def test_a_page_may_turn_in_the_reading_that_is_left_out(read_tei):
    choice = '<choice><orig>Th<pb n="2"/>al</orig><reg>Tal</reg></choice>'
    corpus = read_tei(f'<pb n="1"/><p>{choice} Dorf</p>')
    assert [passages.in_context(corpus, word).page[0] for word in ("Tal", "Dorf")] == ["1", "2"]


@pytest.mark.parametrize("unit", ["<s><w>Ein</w><w>Dorf</w></s>", "<w>Ein</w><w>Dorf</w>"])
def test_a_text_without_paragraphs_is_cut_between_words(read_tei, words, monkeypatch, unit):
    monkeypatch.setattr(limits, "MAX_PARAGRAPH_CHARACTERS", 50)
    corpus = read_tei(f"<ab>{unit * 100}</ab>")
    assert words(corpus).lower() == " ".join(["ein dorf"] * 100)
    assert max(map(len, texts(corpus))) < 150


def test_as_editors_save_it(read):
    declared = '<?xml version="1.0" encoding="{}"?>' + tei("<p>The café</p>")
    for name, content in [
        ("a.xml", ("\ufeff\r\n" + declared.format("UTF-8")).encode()),
        ("a.xml", declared.format("ISO-8859-1").encode("latin-1")),
        ("a.xml", declared.format("UTF-16").encode("utf-16")),
        ("a.xml.gz", gzip.compress(declared.format("UTF-8").encode())),
    ]:
        assert texts(read(content, name, language="en")) == ["The café"]


@pytest.mark.parametrize("date", ['<date when="-0458"/>', "<date>458 BC</date>"])
def test_a_year_before_christ_and_the_genre(read, date):
    genre = '<classCode scheme="http://example.org/klassifikation#dwds1main">Drama</classCode>'
    corpus = read(
        "<TEI><teiHeader><fileDesc><sourceDesc><date>1926</date></sourceDesc></fileDesc>"
        f"<profileDesc><creation>{date}</creation><textClass>{genre}</textClass></profileDesc>"
        "</teiHeader><text><body><p>The house.</p></body></text></TEI>",
        "play.xml",
    )
    assert corpus.paragraphs[["year", "genre"]].to_numpy().tolist() == [[-458, "Drama"]]
