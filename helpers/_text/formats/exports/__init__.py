"""Transcripts, chats, captions and newspaper downloads, in any kind of file that holds lines.

`recognising.py` tells them from prose. A line is a `Paragraph` whose text is not yet cleaned,
and an empty line ends a paragraph.
"""
