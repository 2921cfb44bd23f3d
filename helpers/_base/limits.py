"""How large an input may be. Each limit lies above anything real; docs/formats.md lists them."""

# Vector files. Common Crawl fastText is 2 million × 300, Google News 3 million × 300.
MAX_ROWS = 10_000_000
MAX_DIMENSIONS = 20_000
MAX_VECTOR_LINE_BYTES = 2**20
MAX_WORD_BYTES = 10_000
MAX_DECOMPRESSED_BYTES = 32 * 2**30

# Compressed files. Vectors shrink to a third, prose to a quarter, and JSON to about a tenth.
MAX_COMPRESSION_RATIO = 100
ALWAYS_UNPACKED_BYTES = 32 * 2**20

# Corpora. TEI streams, but for its header. The depth is that which libxml2 allows in a tree.
MAX_TCF_BYTES = 200 * 10**6
MAX_TEI_HEADER_ELEMENTS = 500_000
MAX_XML_DEPTH = 256
# A book of a thousand pages is about 20 MB of Word's XML, which is held whole.
MAX_WORD_XML_BYTES = 100 * 10**6
MAX_WORD_FILE_BYTES = 2**30  # unpacked, with its pictures
MAX_ARTICLE_CHARACTERS = 20_000_000  # one article of a newspaper download is held whole
MAX_PDF_PAGES = 20_000
MAX_PDF_PAGE_CHARACTERS = 200_000  # a newspaper's page has 30,000
# A longer paragraph of plain text is cut at a sentence's end. Tönnies' longest has a third of this.
MAX_PARAGRAPH_CHARACTERS = 50_000

# Tables. A whole novel in one cell has 2 million characters.
MAX_TABLE_LINE_CHARACTERS = 20_000_000
MAX_TABLE_COLUMNS = 16_384
MAX_WORKBOOK_BYTES = 2**30  # unpacked
MAX_SHEET_ROWS = 2**20  # as in Excel
# The files of R, Stata and SPSS are held whole. 50,000 people × 600 variables are 30 million cells.
MAX_R_BYTES = 200 * 10**6  # unpacked
MAX_R_TEXTS = 5_000_000
MAX_LABELLED_CELLS = 50_000_000
MAX_LABELLED_BYTES = 2**30
# A JSON object cannot stream. A longer array does, by a stricter parser that knows no NaN.
MAX_JSON_OBJECT_CHARACTERS = 200_000_000
WHOLE_JSON_ARRAY_CHARACTERS = 10_000_000
# Word lists and ratings are held whole; a corpus is streamed, and has no such limit.
MAX_LIST_CELLS = 10_000_000

# Words or uses for a transformer at once: about an hour on one core.
MAX_ENCODED = 100_000
