"""Interviews, chats and captions. All the texts here are invented."""

import pandas as pd
import pytest

import helpers
from helpers._base.errors import InputError, InputWarning
from helpers._text.units import default_unit, unit_names
from tests.saved_files import save_pdf, save_word


def turns(corpus):
    speakers = corpus.paragraphs.get("speaker", pd.Series(index=corpus.paragraphs.index))
    return [(None if pd.isna(who) else who, corpus.text(at)) for at, who in speakers.items()]


def word_xml(*paragraphs):
    breaks = {"\n": "</w:t><w:br/><w:t>", "\t": "</w:t><w:tab/><w:t>"}
    texts = (text.translate(str.maketrans(breaks)) for text in paragraphs)
    return "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in texts)


SAID = ["Where do you live?", "By the mill.", "And who helps you?", "My sister does."]
LAYOUTS = {
    "colon": ("{who}: {text}", "Interviewer", "Respondent"),
    "names": ("{who}: {text}", "Dr. Ames", "Frau von Berg"),
    "f4": ("{who}: {text} #00:01:15-3#", "I", "B1"),
    "time first": ("[00:01:15] {who}: {text}", "Jo", "P07"),
    "bold": ("**{who}:** {text}", "Q", "A"),
    "tab": ("{who}\t{text}", "I", "R"),
    "numbered": ("12  {who}:\t{text}", "INT", "Maria"),
    "dash": ("{who} – {text}", "Interviewer", "Participant 2"),
    "brackets": ("[{who}] {text}", "Interviewer", "Respondent"),
    "time between": ("{who}   1:15 {text}", "Jo Ames", "Kim Berg"),
    "deposition": ("{who}. {text}", "Q", "A"),
    "Rev": ("{who} (01:15):\n{text}", "Speaker 1", "Speaker 2"),
    "Teams and Otter": ("{who}   1:15\n{text}", "Ames, Jo (Guest)", "Kim Berg"),
    "Zoom": ("[{who}] 10:01:15\n{text}", "Jo Ames", "Kim Berg"),
    "Word's dictation": ("00:01:15 {who}\n{text}", "Speaker 1", "Speaker 2"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_interview_gives_its_speakers_in_text_and_word(read, tmp_path, layout):
    form, *names = LAYOUTS[layout]
    expected = list(zip(names * 2, SAID, strict=True))
    typed = [form.format(who=who, text=text) for who, text in expected]
    assert turns(read("\n\n".join(typed))) == expected
    assert turns(read("\r\n".join(typed))) == expected
    assert turns(helpers.load_corpus(save_word(tmp_path / "a.docx", word_xml(*typed)))) == expected


def test_a_turn_runs_on_and_the_head_and_remarks_are_left_out(read):
    corpus = read(
        "Life by the river\nDate: 3 May\nInterviewee: Kim Berg\n\n"
        "I: Tell me.\n\nR: We had one rule, and it was\n"
        "This: share. [laughs]\n\nMother said: never (pause) lend.\n\ni: Why?\nR: Pride.\n"
        "Husband: True.\nI: Thanks."
    )
    assert turns(corpus) == [
        ("I", "Tell me."),
        ("R", "We had one rule, and it was This: share."),
        ("R", "Mother said: never lend."),
        ("I", "Why?"),
        ("R", "Pride."),
        ("Husband", "True."),
        ("I", "Thanks."),
    ]


def test_teams_word_file_gives_only_what_was_said(tmp_path):
    head = ["Community talk", "June 5, 2024, 2:02PM", "45m 3s", "Jo Ames started transcription"]
    said = ["\nJo Ames   0:03\nIt was-\nwell, cold.", "\nKim Berg   1:00:09\nYes."] * 2
    typed = word_xml(*head, *said, "Jo Ames stopped transcription")
    corpus = helpers.load_corpus(save_word(tmp_path / "a.docx", typed))
    assert turns(corpus) == [("Jo Ames", "It was– well, cold."), ("Kim Berg", "Yes.")] * 2


def test_a_long_introduction_is_kept_and_parlamints_ids_are_not(read):
    assert turns(read("We met. " * 60 + "\n\n" + "I: So?\nR: Yes.\n" * 2))[0][0] is None
    sitting = "ParlaMint-GB_2015-01-05.u1\tOrder. [[Noise]]\nParlaMint-GB_2015-01-05.u2\tNo.\n"
    assert list(read(sitting).sentences) == [["order"], ["no"]]


def test_names_are_as_their_owners_typed_them(read):
    cue = "00:01.000 --> 00:02.000\n{}\n\n"
    zoom = "".join(map(cue.format, ["Jo | ACME 🌻: Hi.", "15550100: Hello."]))
    assert [who for who, _ in turns(read(zoom, "a.vtt"))] == ["Jo | ACME 🌻", "15550100"]
    assert turns(read(cue.format("<v J&#246;rg>Hi.</v>"), "a.vtt")) == [("Jörg", "Hi.")]
    assert turns(read('14.03.22, 21:05 - Jo "JJ": See a.org (the new one)')) == [
        ('Jo "JJ"', "See a.org (the new one)")
    ]


def test_an_interview_in_a_pdf_keeps_its_pages(tmp_path):
    lines = [f"{who}: {text}" for who, text in zip("IRIR", SAID, strict=True)]
    pages = [
        [(line, 50, 700 - 12 * at, 10) for at, line in enumerate(lines[n::][:2])] for n in (0, 2)
    ]
    corpus = helpers.load_corpus(save_pdf(tmp_path / "a.pdf", pages))
    assert turns(corpus) == list(zip("IRIR", SAID, strict=True))
    assert list(corpus.paragraphs.page) == ["1", "1", "2", "2"]


@pytest.mark.parametrize(
    "prose",
    [
        "The mill stood idle.\n\nOne thing: it was wet.\n\nNobody came.",
        "Note: mills.\n\nExample: ours.\n\nNote: barns.\n\nExample: theirs.",
        "From: Jo\nTo: Kim\n\nCome.\n\nFrom: Kim\nTo: Jo\n\nNo.",
        "He said: come.\n\nShe said: no.\n\nHe said: do.\n\nShe said: never.",
        "I\n\nThe mill.\n\nII\n\nThe barn.\n\nA. Smith came.",
        "Publisher: Fues\nPages: 294\n\nOn towns.\n\nPublisher: Duncker\nPages: 147\n\nOn us.",
        "Paris: a city.\n\nHusum: a town.\n\nOlde: a village.",
    ],
)
def test_prose_with_a_colon_stays_prose(read, prose):
    assert "speaker" not in read(prose).paragraphs


def test_r_in_two_files_is_two_people_and_the_interviewer_can_be_left_out(tmp_path):
    for name, who in {"a": "R", "b": "R", "c": "Kim Berg", "d": "Kim Berg"}.items():
        (tmp_path / f"{name}.txt").write_text(f"I: Which town?\n{who}: Ours.\n" * 2)
    said = helpers.load_corpus(tmp_path).without(speaker="I")
    assert said.find("town") is None
    assert unit_names(said, default_unit(said)) == ["R (a)", "R (b)", "Kim Berg"]
    with pytest.raises(InputError, match="no speaker 'Interviewer'"):
        said.without(speaker="Interviewer")


def test_a_file_in_which_the_interviewer_has_another_label_is_named(tmp_path):
    for name, who in {"a": "I", "b": "I", "c": "INT"}.items():
        (tmp_path / f"{name}.txt").write_text(f"{who}: Which town?\nR: Ours.\n" * 2)
    with pytest.warns(InputWarning, match="Nobody was left out of c, whose speakers are INT, R"):
        helpers.load_corpus(tmp_path).without(speaker="I")


CHATS = {
    "US": "3/14/22, 9:05\u202fPM - ",
    "British": "14/03/2022, 21:05 - ",
    "German": "14.03.22, 21:05 - ",
    "German, 12 hours": "14.03.22, 9:05 abends - ",
    "Dutch": "14-03-2022 21:05 - ",
    "Spanish": "14/3/22, 9:05 p.\xa0m. - ",
    "French": "14/03/2022 à 21:05 - ",
    "Finnish": "14.3.2022 klo 21.05 - ",
    "Swedish": "2022-03-14 21:05 - ",
    "Hungarian": "2022. 03. 14. 21:05 - ",
    "Taiwanese": "2022/3/14 下午9:05 - ",
    "iPhone": "[14.03.22, 21:05:59] ",
    "US iPhone": "[3/14/22, 9:05:59\u202fPM] ",
    "old iPhone": "14/03/22, 21:05:59: ",
    "Web": "[21:05, 14/03/2022] ",
}


@pytest.mark.parametrize("phone", CHATS)
def test_a_chat_gives_what_people_wrote_and_when(read, phone):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        'Jo changed the subject to "Fair: plans"',
        "Jo: Bring two things\nBread: a loaf",
        "Kim: <Medien ausgeschlossen>",
        "Kim: This message was deleted",
        "Kim: \u200eimage omitted",
        "\u202a+44 7700 900123\u202c: IMG-1.jpg (file attached)\nOur stall",
        "Jo: At noon <This message was edited>",
    ]
    corpus = read("\n".join(CHATS[phone] + line for line in lines), language="en")
    assert turns(corpus) == [
        ("Jo", "Bring two things Bread: a loaf"),
        ("+44 7700 900123", "Our stall"),
        ("Jo", "At noon"),
    ]
    assert set(corpus.paragraphs.date) == {pd.Timestamp("2022-03-14 21:05")}


def test_a_chats_day_and_month_are_told_apart_or_it_says_so(read):
    def days(*dates):
        chat = read("".join(f"{date}/22, 10:00 - Jo: Hello\n" for date in dates))
        return [str(date)[5:10] for date in chat.paragraphs.date.dropna()]

    assert days("1/2", "1/13") == ["01-02", "01-13"]
    assert days("9/2", "1/3") == ["02-09", "03-01"]
    with pytest.warns(InputWarning, match="the day or the month could come first"):
        assert days("1/2", "1/3") == []


TWO = [("Jo Ames", "We met at the mill."), ("kim", "No. No.")]
CAPTIONS = {
    "teams.vtt": "WEBVTT - fair\n\nNOTE made\nby a machine\n\nSTYLE\n::cue { color: red }\n\n"
    "intro\n00:01.000 --> 00:02.000 line:0\n<v Jo Ames>We <i>met</i>\nat the</v>\n\n"
    "NOTE later\n\nsecond cue\n00:02.000 --> 00:03.000\n<v.loud Jo Ames>mill.</v> <v kim>No.</v>"
    "\n\n00:03.000 --> 00:04.000\n<v kim>No.</v>\n",
    "zoom.vtt": "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\nJo Ames: We met at the mill.\n\n"
    "2\n00:00:02.000 --> 00:00:03.000\nkim: No.\n\n3\n00:00:03.000 --> 00:00:04.000\nkim: No.\n",
    "old-teams.txt": "0:0:1.0 --> 0:0:2.50\nJo Ames\nWe met\n0:0:3.0 --> 0:0:4.0\nJo Ames\n"
    "at the mill.\n0:0:4.0 --> 0:0:5.0\nkim\nNo. No.\n",
}
UNNAMED = {
    "film.srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font color='red'>We met</font>\n \n"
    "2\n0:00:02,0 --> 0:00:03,0\n\n- at the [bell] (DOOR SLAMS)\n\n"
    "00:00:03,000 --> 00:00:04,000\nmill",
    "video.sbv": "0:00:01.000,0:00:02.000\n>> We met\n\n0:00:02.000,0:00:03.000\nat the mill\n",
    "rolling.vtt": "WEBVTT\nKind: captions\n\n00:00:00.000 --> 00:00:01.000 align:start\n \n"
    "We<00:00:00.500><c.colorE5E5E5> met</c>\n\n00:00:01.000 --> 00:00:01.300\nWe met\n \n\n"
    "00:00:01.300 --> 00:00:02.000\nWe met\nat<00:00:01.500><c> the</c>\n\n"
    "00:00:02.000 --> 00:00:03.000\nWe met\nat the\nmill\n",
}


@pytest.mark.parametrize("name", [*CAPTIONS, *UNNAMED])
def test_captions_give_each_spoken_word_once(read, name):
    expected = TWO if name in CAPTIONS else [(None, "We met at the mill")]
    assert turns(read((CAPTIONS | UNNAMED)[name], name)) == expected


def test_captions_without_cues_say_so(read):
    with pytest.raises(InputError, match="a.srt has no cues"):
        read("Only words.", "a.srt")
