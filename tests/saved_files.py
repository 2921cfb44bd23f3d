"""Posts saved in each format that a corpus may have, for tests and benchmarks."""

import bz2
import ctypes
import gzip
import lzma
import textwrap
import zipfile
from xml.sax.saxutils import escape

from helpers._base.unpacking import zstd

WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def swelling(start, repeated, pack=gzip.compress):
    """A small file that unpacks to 2 GB."""
    return pack(start) + pack(repeated * (2**21 // len(repeated))) * 1024


def long_window(content):
    """As Reddit's dumps are packed: a stream whose window is 2 GiB."""
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(content) + packer.flush()


PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".zst": long_window}


def save_word(path, body, footnotes=""):
    """`body` and `footnotes` are Word's XML."""
    import docx
    from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
    from docx.opc.packuri import PackURI
    from docx.opc.part import Part
    from docx.oxml import parse_xml

    document = docx.Document()
    document.styles.add_style("toc 1", 1)
    document.element.body[:] = list(parse_xml(f"<w:body {WORD_NAMESPACES}>{body}</w:body>"))
    notes = f"<w:footnotes {WORD_NAMESPACES}>{footnotes}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(path)
    return path


def save_pdf(path, pages):
    """Each page is its lines, as (text, left, height, size). None is a picture that fills it."""
    import pypdfium2
    from PIL import Image
    from pypdfium2 import raw

    pdf = pypdfium2.PdfDocument.new()
    for lines in pages:
        # A page of its own: PDFium takes ever longer to write one into a large file.
        sheet = pypdfium2.PdfDocument.new()
        page = sheet.new_page(600, 800)
        if None in lines:
            picture = pypdfium2.PdfImage.new(sheet)
            picture.set_bitmap(pypdfium2.PdfBitmap.from_pil(Image.new("RGB", (6, 8))))
            picture.set_matrix(pypdfium2.PdfMatrix().scale(600, 800))
            page.insert_obj(picture)
        for text, left, height, size in filter(None, lines):
            line = raw.FPDFPageObj_NewTextObj(sheet, b"Courier", size)
            letters = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(line, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(line, 1, 0, 0, 1, left, height)
            raw.FPDFPage_InsertObject(page, line)
        page.gen_content()
        pdf.import_pages(sheet)
        sheet.close()
    pdf.save(path)
    pdf.close()
    return path


def typeset(texts):
    """Pages on which each text is a paragraph, wrapped, with a gap below it."""
    pages, height = [[]], 750
    for text in texts:
        lines = textwrap.wrap(text, 80, break_on_hyphens=False)
        if height - 12 * len(lines) < 50:
            pages, height = [*pages, []], 750
        pages[-1] += [(line, 50, height - 12 * at, 10) for at, line in enumerate(lines)]
        height -= 12 * len(lines) + 24
    return pages


def _tei(posts, tagged):
    def words(text):
        tokens = (f'<w lemma="x" pos="NN">{escape(word)}</w>' for word in text.split())
        return "<s>" + "\n".join(tokens) + "</s>" if tagged else escape(text)

    turns = (f'<u who="#{p.author}"><seg>{words(p.text)}</seg></u>\n' for p in posts.itertuples())
    return f"<TEI><text><body>{''.join(turns)}</body></text></TEI>"


def save_posts(posts, path):
    """A DataFrame with `text` and `author`, in the format that the file's name stands for."""
    if path.suffix in (*PACKERS, ".zip"):
        plain = save_posts(posts, path.with_suffix(""))
        if path.suffix == ".zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(plain, plain.name)
        else:
            path.write_bytes(PACKERS[path.suffix](plain.read_bytes()))
    elif path.suffix in (".csv", ".tsv"):
        posts.to_csv(path, sep="," if path.suffix == ".csv" else "\t", index=False)
    elif path.suffix in (".jsonl", ""):
        posts.to_json(path, orient="records", lines=True)
    elif path.suffix == ".json":
        posts.to_json(path, orient=path.stem)
    elif path.suffix == ".parquet":
        posts.to_parquet(path)
    elif path.suffix == ".xlsx":
        posts.to_excel(path, index=False)
    elif path.suffix == ".rds":
        import rdata

        rdata.write_rds(path, posts.astype(object))
    elif path.suffix in (".sav", ".dta"):
        import pyreadstat

        getattr(pyreadstat, f"write_{path.suffix[1:]}")(posts, path)
    elif path.suffix == ".xml":
        path.write_text(_tei(posts, path.stem == "tagged"), encoding="utf-8")
    elif path.suffix == ".docx":
        runs = (f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in posts.text)
        save_word(path, "".join(runs))
    elif path.suffix == ".pdf":
        save_pdf(path, typeset(posts.text))
    else:
        path.write_text("\n\n".join(posts.text), encoding="utf-8")
    return path
