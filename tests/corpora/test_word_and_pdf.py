import zipfile

import pypdfium2
import pytest

import helpers
from helpers import InputError, passages
from helpers._base.errors import InputWarning
from tests.saved_files import save_pdf, save_word


def load(path):
    return helpers.load_corpus(path, language="en")


def texts(path):
    corpus = load(path)
    return [corpus.text(at) for at in range(len(corpus.paragraphs))]


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(content)}</w:p>"


BOX = f"<w:txbxContent>{paragraph(run('A box'))}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (paragraph(run("Com"), run("munity", "<w:b/>")) + paragraph(), ["Community"]),
        (paragraph("<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>"), ["a b c"]),
        (paragraph(f"<w:del>{run('old')}</w:del><w:ins>{run('new')}</w:ins>"), ["new"]),
        (paragraph(f"<w:moveFrom>{run('a')}</w:moveFrom><w:moveTo>{run('b')}</w:moveTo>"), ["b"]),
        (paragraph(run("seen"), run("hidden", "<w:vanish/>")), ["seen"]),
        (paragraph("<w:r><w:instrText>ADDIN ZOTERO</w:instrText></w:r>", run("Lind")), ["Lind"]),
        (f"<w:sdt><w:sdtContent>{paragraph(run('A form'))}</w:sdtContent></w:sdt>", ["A form"]),
        (
            f"<w:tbl><w:tr>{f'<w:tc>{paragraph(run(chr(97)))}</w:tc>' * 2}</w:tr></w:tbl>",
            ["a", "a"],
        ),
        (
            paragraph(run("O"), settings='<w:framePr w:dropCap="drop"/>') + paragraph(run("nce")),
            ["Once"],
        ),
        (
            paragraph(
                run("Before "),
                f"<w:r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></w:r>",
                run("after"),
            ),
            ["Before after", "A box"],
        ),
    ],
)
def test_word_gives_the_text_as_it_reads(tmp_path, body, expected):
    assert texts(save_word(tmp_path / "a.docx", body)) == expected


def test_words_headings_contents_and_footnotes(tmp_path):
    body = (
        paragraph(run("Towns 1"), settings='<w:pStyle w:val="toc1"/>')
        + paragraph(run("Towns"), settings='<w:pStyle w:val="Heading1"/>')
        + paragraph(run("A town"), '<w:r><w:footnoteReference w:id="2"/></w:r>', run(" grows."))
    )
    note = f'<w:footnote w:id="2">{paragraph(run("See Lind."))}</w:footnote>'
    path = save_word(tmp_path / "a.docx", body, note)
    assert texts(path) == ["Towns", "A town grows.", "See Lind."]
    assert set(load(path).paragraphs.chapter) == {"Towns"}


def column(*lines, left=50, top=700, size=10):
    """Lines of 6 points a letter. Spaces at the start indent, and an empty line leaves a gap."""
    return [
        (line.strip(), left + 6 * (len(line) - len(line.lstrip())), top - 12 * at, size)
        for at, line in enumerate(lines)
        if line
    ]


@pytest.mark.parametrize(
    "page",
    [
        column(
            "The mill stands by the old", "bridge over the wide brook.", "", "A lane leads to it."
        ),
        column(
            "The mill stands by the old", "bridge over the wide brook.", "  A lane leads to it."
        ),
        column("The mill stands by the old bridge over", "the wide brook.", "A lane leads to it."),
        column("The mill stands by the", "old bridge over the")
        + column("wide brook.", "A lane leads to it.", left=300),
        column(
            "The mill stands by the old brid-", "ge over the wide brook.", "", "A lane leads to it."
        ),
    ],
    ids=["gap", "indent", "short line", "columns", "hyphen"],
)
def test_a_pdfs_layout_gives_its_paragraphs(tmp_path, page):
    assert texts(save_pdf(tmp_path / "a.pdf", [page])) == [
        "The mill stands by the old bridge over the wide brook.",
        "A lane leads to it.",
    ]


def test_a_paragraph_runs_over_pages_heads_and_footnotes(tmp_path):
    bodies = [
        column("The people of the town met", "in the hall of their commu-")
        + column("1 See Lind.", top=100, size=8),
        column("nity and talked until the", "bells rang out over all the"),
        column("roofs of the sleeping old", "village."),
    ]
    pages = [
        column(f"On Towns {at}", top=760) + body + column(f"- {at} -", top=40)
        for at, body in enumerate(bodies, 1)
    ]
    path = save_pdf(tmp_path / "a.pdf", pages)
    assert texts(path) == [
        "The people of the town met in the hall of their community and talked until the bells "
        "rang out over all the roofs of the sleeping old village.",
        "1 See Lind.",
    ]
    found = [passages.in_context(load(path), word) for word in ("community", "talked", "village")]
    assert [table.page[0] for table in found] == ["1", "2", "3"]


def test_a_sentence_that_opens_each_page_is_no_running_head(tmp_path):
    page = column("We love the town.", "", "", "It is home.")
    assert len(texts(save_pdf(tmp_path / "a.pdf", [page] * 4))) == 8


def test_a_page_turned_on_its_side(tmp_path):
    page = column("The mill stands by the old", "bridge.", "A lane leads to it.")
    pdf = pypdfium2.PdfDocument(save_pdf(tmp_path / "a.pdf", [page]))
    pdf[0].set_rotation(90)
    pdf.save(tmp_path / "b.pdf")
    pdf.close()
    assert texts(tmp_path / "b.pdf") == [
        "The mill stands by the old bridge.",
        "A lane leads to it.",
    ]


def test_a_scan_says_so(tmp_path):
    cover = column("Digitised by the library")
    stamped = [None, *column("Downloaded from the library", "All use is subject to terms")]
    for pages in ([[None]], [cover, *[[None]] * 9], [stamped] * 9):
        with pytest.raises(InputError, match="a.pdf is a scan.*recognised"):
            load(save_pdf(tmp_path / "a.pdf", pages))
    with pytest.warns(UserWarning, match="pages 2 are pictures"):
        assert len(texts(save_pdf(tmp_path / "a.pdf", [cover, [None], []]))) == 1


@pytest.mark.parametrize(("name", "kind"), [("a.pdf", "no PDF"), ("a.docx", "no Word file")])
def test_a_damaged_file_names_the_cause(read, tmp_path, name, kind):
    whole = (
        save_pdf(tmp_path / "b", [column("Town")])
        if "pdf" in name
        else save_word(tmp_path / "b", "")
    )
    for content in (b"", b"<html>Not found</html>", whole.read_bytes()[:200]):
        with pytest.raises(InputError, match=kind):
            read(content, name)


def rewritten(path, part, old, new):
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content.replace(old, new) if part in name else content)
    return path


def test_word_leaves_out_prompts_and_what_a_style_hides_and_joins_at_a_deleted_break(tmp_path):
    prompt = f"<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type')}</w:sdtContent>"
    body = (
        paragraph(run("Our "), f"<w:sdt>{prompt}</w:sdt>", run("key", '<w:rStyle w:val="Key"/>'))
        + paragraph(run("hint"), settings='<w:pStyle w:val="Hint"/>')
        + paragraph(run("com"), settings="<w:rPr><w:del/></w:rPr>")
        + paragraph(run("munity"))
    )
    styles = (
        b'<w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>'
        b'<w:style w:styleId="Key"><w:basedOn w:val="Hint"/></w:style></w:styles>'
    )
    path = rewritten(save_word(tmp_path / "a.docx", body), "styles.xml", b"</w:styles>", styles)
    assert texts(path) == ["Our", "community"]


def test_strict_open_xml_is_read(tmp_path):
    path = save_word(tmp_path / "a.docx", paragraph(run("A town")))
    for kind in (b"wordprocessingml", b"officeDocument"):
        usual = b"schemas.openxmlformats.org/%b/2006" % kind
        rewritten(path, "", usual, b"purl.oclc.org/ooxml/%b" % kind)
    assert texts(path) == ["A town"]


@pytest.mark.parametrize(("step", "apart"), [(1, False), (1, True), (5, False)])
def test_a_pdfs_line_numbers_are_not_its_text(tmp_path, step, apart):
    lines = ["and so we spoke of the town com-", "mittee and then of the whole world"] * 8
    numbers = [(str(n), 20, 712 - 12 * n, 10) for n in range(step, 17, step)]
    text = [(line, 50, 700 - 12 * at, 10) for at, line in enumerate(lines)]
    page = numbers + text if apart else sorted(numbers + text, key=lambda line: -line[2])
    expected = ["and so we spoke of the town committee and then of the whole world"] * 8
    assert " ".join(texts(save_pdf(tmp_path / "a.pdf", [page]))) == " ".join(expected)


def test_a_large_running_head_is_left_out_and_a_chapters_heading_is_not(tmp_path):
    def book(heads):
        body = column("The mill stood by the river and", "the barn stood by the road.")
        pages = [[(head, 50, 760, 14)] * bool(head) + body for head in heads]
        return " ".join(texts(save_pdf(tmp_path / "a.pdf", pages)))

    assert "Gazette" not in book([f"Gazette {page}" for page in range(13)])
    assert book([f"Chapter {page}" * (page % 4 == 0) for page in range(12)]).count("Chapter") == 3


def test_a_font_that_names_the_wrong_letters_gets_a_note(tmp_path):
    line = "we went to the mill and then they came with us"
    shifted = "".join(chr(ord(letter) - 29) if letter != " " else " " for letter in line)
    load(save_pdf(tmp_path / "sound.pdf", [column(*[line] * 8)]))
    with pytest.warns(InputWarning, match="pages 1 read as no known language"):
        load(save_pdf(tmp_path / "garbled.pdf", [column(*[shifted] * 8)]))
