"""The user's own documents as a source."""

import textwrap
from pathlib import Path

import docx
import pandas
import pyarrow.json
import pypdf
import pytest
from helpers import NORTH, everything_in, invented, rows, run, settle_round, write

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.sources.documents import source
from corpusforge.sources.documents.formats import read_texts
from corpusforge.sources.documents.wrapping import paragraphs_of

FIRST = "Lo molin vira dempuèi tres sègles al bòrd del riu, e degun sap pas qui lo bastiguèt. " * 3 + "Es bèl."
SECOND = "Los enfants i venon jogar cada ser quand l'escòla es acabada, puèi tornan a l'ostal per sopar. " * 2 + "Òc."


def build(settings=""):
    return corpusforge.build(write("corpus.toml", f'name = "c"\nlang = "oc"\n[[sources]]\npath = "books"\n{settings}'))


def documents(released):
    return rows(released.path / "documents.jsonl")


def test_every_format_gives_the_same_paragraphs_and_the_files_keep_their_order(browser):
    write("books/1.txt", f"\ufeff{FIRST}\r\n{SECOND}\r\n")
    write("books/2.txt", f"{textwrap.fill(FIRST, 72)}\n\n{textwrap.fill(SECOND, 72)}\n")
    html = f"<title>T</title><nav>Menu</nav><script>x()</script><p>{FIRST}</p>\n<p><b>L</b>{SECOND[1:]}"
    Path("books/3.HTML").write_bytes(f'<meta charset="windows-1252">{html}'.encode("cp1252"))
    word = docx.Document()
    word.add_paragraph(FIRST), word.add_table(1, 1).cell(0, 0).add_paragraph(SECOND)
    word.save("books/4.docx")
    page = browser()
    page.set_content(html.replace("<nav>Menu</nav>", ""))
    page.pdf(path="books/10.pdf")
    token = "1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    write("books/more/a.conllu", f"# newpar\n# text = {FIRST}\n{token}# newpar\n# text = {SECOND}\n{token}")
    write("books/more/b.csv", f'Title;Text\nThe mill;"{FIRST}\n{SECOND}"\n')
    run("build", "books", "--lang", "oc")
    found = rows(Path("output/books/releases/v1/documents.jsonl"))
    assert [(row["file"], row["title"]) for row in found] == [
        ("1.txt", "1"), ("2.txt", "2"), ("3.HTML", "3"), ("4.docx", "4"), ("10.pdf", "10"), ("more/a.conllu", "a"),
        ("more/b.csv", "The mill"),
    ]  # fmt: skip
    assert [(row["source"], row["text"]) for row in found] == [("books", f"{FIRST}\n{SECOND}")] * 7
    assert {row["document_id"] for row in rows(Path("output/books/releases/v1/sentences.jsonl"))} == {found[0]["id"]}


@pytest.mark.parametrize(
    "lines",
    [
        ["Lo solelh se lèva", "sus la montanha blanca", "e lo pastre canta", "una cançon d'autres còps"],
        invented(0, NORTH, 20, words=14),
        [FIRST, SECOND, "Un títol", FIRST],
    ],
)
def test_verse_and_texts_that_are_not_wrapped_keep_their_lines(lines):
    assert paragraphs_of(lines) == lines


def test_print_is_joined_across_hyphens_and_without_spaces_where_a_script_has_none():
    lines = ["A well-kept mill is an exam-", "ple of what a rich and well-", "kept village used to have."]
    joined = "A well-kept mill is an example of what a rich and well-kept village used to have."
    assert paragraphs_of(lines, is_print=True) == [joined]
    assert paragraphs_of(["村の水車は今も", "川のそばで回っ", "ている。"], is_print=True) == [
        "村の水車は今も川のそばで回っている。"
    ]


def paragraphs_in(path):
    return [cleaned for text in read_texts(Path(path)) for one in text.paragraphs if (cleaned := source._cleaned(one))]


def test_markdown_is_read_as_it_is_shown():
    lines = ["---", "title: Lo molin", "---", "# Lo molin", "Es **bèl**, prèp", "del [riu](https://example.org/riu)."]
    lines += ["", "![Una fòto](molin.png)", "<!-- A note -->", "", "- La forma *molen es falsa.", "", "|A|B|", "|-|-|"]
    expected = ["Lo molin", "Es bèl, prèp del riu.", "La forma *molen es falsa.", "A", "B"]
    assert paragraphs_in(write("a.md", "\r\n".join(lines))) == expected


def test_hidden_text_and_the_marks_of_notes_are_left_out():
    html = '<p>Es bèl.<sup><a href="#n1">1</a></sup> Fa 9 m<sup>2</sup>.<p style="color:red;DISPLAY: none">Marl</p>'
    html += "<details><summary>Mai</summary>Vira.</details><textarea>Escrivètz</textarea>"
    assert paragraphs_in(write("a.html", html)) == ["Es bèl. Fa 9 m2.", "Mai", "Vira."]
    word = docx.Document()
    paragraph = word.add_paragraph("Es bèl.")
    paragraph.add_run(" Marl o diguèt.").font.hidden = True
    paragraph.add_run(" Vira.").font.hidden = False
    word.save("a.docx")
    assert paragraphs_in("a.docx") == ["Es bèl. Vira."]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (b"<meta charset=utf-8><p>\xff b\xc3\xa8l", ["\ufffd bèl"]),
        ("<p>bèl".encode("utf-16"), ["bèl"]),
        (b"<meta charset=unknown><pre>Lo <b>molin\nvira</b></pre>", ["Lo molin", "vira"]),
        (b"<font>a<br>" * 3000, ["a"] * 3000),
        (b"", []),
    ],
    ids=["a stray byte", "UTF-16", "an unknown encoding", "tags that never close", "empty"],
)
def test_a_flawed_web_page_keeps_its_text(html, expected):
    Path("a.html").write_bytes(html)
    assert paragraphs_in("a.html") == expected


@pytest.mark.parametrize(
    "text",
    [
        "ذهب الولد إلى المدرسة في الصباح، ولا يعود إلا بعد الساعة 12 ظهرا. البيت كبير وجميل. " * 3,
        "הילד נסע אל New York בבוקר (עם אמא), וחזר בשעה 12:30 בצהריים. הבית גדול ויפה. " * 3,
    ],
    ids=["Arabic", "Hebrew"],
)
def test_a_right_to_left_pdf_gives_letters_and_words_as_they_were_typed(text, browser):
    page = browser()
    page.set_content(f'<p dir="rtl">{text}')
    page.pdf(path="a.pdf")
    assert paragraphs_in("a.pdf") == [text.strip()]


def test_the_columns_of_several_tables_are_one_whatever_their_case_spaces_and_types():
    write("books/a.csv", f'Text,Author,Year\n"{FIRST}", Marl Quill ,c. 1900\n')
    write("books/b.jsonl", f'{{"text": "{SECOND}", "author": "Marl Quill", "year": 1950}}')
    table = pyarrow.json.read_json(build().path / "documents.jsonl").drop_columns(["id", "title", "file", "text"])
    assert table.to_pydict() == {"source": ["books"] * 2, "author": ["Marl Quill"] * 2, "Year": ["c. 1900", "1950"]}


def test_a_file_that_cannot_be_read_is_named_and_counted_and_the_rest_is_built(caplog):
    write("books/good.txt", FIRST), write("books/cut.docx", "PK"), write("books/cover.jpg", "x")
    write("books/empty.txt", " \n"), write("books/.DS_Store", "x"), write("books/~$good.docx", "x")
    write("books/posts.csv", "text,visibility\nOnly for you,direct\n")
    Path("books/old.txt").write_bytes(FIRST.encode("latin-1"))
    Path("books/gone.txt").symlink_to("nowhere")
    scan = pypdf.PdfWriter()
    scan.add_blank_page(100, 100), scan.write("books/scan.pdf")
    released = build()
    assert released.summary["funnel"][0] == {
        "records": "files", "read": 8, "kept": 1,
        "dropped": {"could not be read": 5, "no text": 1, "unknown format": 1},
    }  # fmt: skip
    sheet = (released.path / "datasheet.md").read_text()
    assert "| scan.pdf | could not be read |" in sheet
    assert str(Path.cwd()) not in everything_in(released.path)
    assert "scan.pdf of books was not read: it has no text layer; run OCR on it first." in caplog.text
    assert "old.txt of books was not read: it is not in UTF-8." in caplog.text
    assert "cover.jpg of books was not read: documents are .txt, .md, .docx, .html, .pdf" in caplog.text
    assert "cut.docx of books was not read: it is damaged, locked, or no .docx file." in caplog.text
    listed = rows(run("dropped", "corpus.toml", "--reason", "could not be read"))
    assert [row["text"] for row in listed] == ["cut.docx", "gone.txt", "old.txt", "posts.csv", "scan.pdf"]


def test_nothing_of_an_unread_file_is_quoted_in_the_release(caplog):
    write("books/good.txt", FIRST), write("books/speakers.csv", "Marl Quillfen,1931\nOda Brackwater,1940\n")
    assert "Quillfen" not in everything_in(build().path)
    assert "speakers.csv of books was not read: cannot find a column named text" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id": "7", "author": {"username": "marl"}, "text": "Bonjorn a totes"}'),
        ("a.csv", "ID,date,text\n1367402940123456789,2021-03-04,Bonjorn a totes"),
        ("a.csv", "url,text\nhttps://social.example/users/marl/statuses/1367,Bonjorn a totes"),
        ("a.jsonl", '{"uri": "at://did:plc:z72i/app.bsky.feed.post/3k", "text": "Bonjorn a totes"}'),
    ],
)
def test_social_posts_among_documents_are_left_out(name, content, caplog):
    write("books/good.txt", FIRST), write(f"books/{name}", content)
    assert [row["file"] for row in documents(build())] == ["good.txt"]
    assert "it seems to hold social posts" in caplog.text


def test_an_empty_path_is_not_taken_for_the_recipes_folder():
    write("a.txt", FIRST)
    with pytest.raises(CorpusforgeError, match="path"):
        corpusforge.build(write("corpus.toml", '[[sources]]\npath = ""'))


def test_a_subfolder_may_have_its_own_metadata():
    write("books/a.txt", FIRST), write("books/x/a.txt", SECOND)
    write("books/metadata.csv", "file,title,year\na.txt,Outer,1902\nx/a.txt,Old,1950\n")
    write("books/x/Metadata.csv", "file,title,year\na,Inner,\n")
    assert [(row["title"], row["year"]) for row in documents(build())] == [("Outer", "1902"), ("Inner", "1950")]


def test_metadata_joins_by_path_or_name_and_columns_about_people_are_held_back(caplog):
    write("books/a.txt", FIRST), write("books/x/b.txt", SECOND), write("books/c.txt", "Un autre tèxt es aquí.")
    table = "File name;Title;Author;Year;Speaker;Note\nA.TXT;The mill;Quill;1902;Marl;a@b.org\nb;;;1950;;\nz\n"
    write("books/metadata.csv", table)
    released = build()
    frame = pandas.read_parquet(released.path / "documents.parquet").fillna("")
    assert frame[["title", "author", "Year", "Note"]].values.tolist() == [
        ["The mill", "Quill", "1902", "hidden@example.invalid"], ["c", "", "", ""], ["b", "", "1950", ""],
    ]  # fmt: skip
    assert "Marl" not in everything_in(released.path)
    assert ("held back: Speaker" in caplog.text, 'not there: 1, such as "z"' in caplog.text) == (True, True)
    assert documents(build('keep = "speaker"'))[0]["Speaker"] == "Marl"
    write("books/b.txt", SECOND), write("books/y/b.txt", SECOND)
    with pytest.raises(CorpusforgeError, match='line 3: "b" may be'):
        build()


def test_documents_are_masked_and_no_id_leads_back_to_what_was():
    write("books/to a.b@example.org.txt", "Escrivètz a a.b@example.org o a @marl. Sonatz al +33 6 12 34 56 78 deman.")
    first = build()
    assert not any(secret in everything_in(first.path) for secret in ("a.b@", "marl", "12 34 56"))
    second = corpusforge.build("corpus.toml", out="another-secret")
    for name in ("documents.jsonl", "sentences.jsonl"):
        assert {row["id"] for row in rows(first.path / name)}.isdisjoint(row["id"] for row in rows(second.path / name))
    corpusforge.exclude("corpus.toml", ids=[rows(first.path / "sentences.jsonl")[1]["id"]])
    assert "Sonatz" not in everything_in(corpusforge.release("corpus.toml").path)


def test_a_phone_number_is_masked_in_a_sentence_that_is_cut_off_from_its_announcement():
    lines = ["Sonatz al tel. 555 1234 cada matin.", "Fax", "555 9876", "Tèl.:", "555 4321 es lo sieu."]
    write("books/a.txt", "\n".join([FIRST, *lines, "1 250 300 personas i demòran."]))
    released = build()
    assert [row["text"] for row in rows(released.path / "sentences.jsonl")][-3:] == [
        "PHONE_NUMBER cada matin.", "PHONE_NUMBER es lo sieu.", "1 250 300 personas i demòran.",
    ]  # fmt: skip
    dropped = [row["text"] for row in rows(run("dropped", "corpus.toml", "--reason", "too short"))]
    assert dropped[-3:] == ["Fax", "PHONE_NUMBER", "Tèl.:"]


def test_an_excluded_document_stays_out_of_every_file_under_another_name():
    write("books/diary.txt", FIRST), write("books/tale.txt", SECOND)
    diary = documents(build('[annotation]\nannotators = "a"'))[0]
    settle_round("corpus.toml")
    corpusforge.exclude("corpus.toml", ids=[diary["id"]])
    assert not any(word in everything_in(corpusforge.release("corpus.toml").path) for word in ("diary", "molin"))
    Path("books/diary.txt").rename("books/notes.txt")
    released = corpusforge.build("corpus.toml")
    assert [row["title"] for row in documents(released)] == ["tale"]
    assert ("molin" in everything_in(released.path), "enfants" in everything_in(released.path)) == (False, True)
    assert "molin" not in run("dropped", "corpus.toml").stdout


def test_without_a_licence_the_files_are_restricted():
    write("books/a.txt", FIRST)
    assert (build().summary["restricted"], build().summary["licence"]) == (True, None)
    write("corpus.toml", Path("corpus.toml").read_text() + 'licence = "cc by 4.0"\ncredit = "The town\'s library"')
    released = corpusforge.release("corpus.toml")
    assert (released.summary["restricted"], released.summary["licence"]) == (False, "CC-BY-4.0")
    assert "Credit: The town's library." in (released.path / "datasheet.md").read_text()


def test_a_very_long_text_becomes_several_documents(monkeypatch):
    monkeypatch.setattr(source, "MAX_CHARACTERS", 300)
    write("books/a.txt", f"{FIRST}\n{SECOND}\n{FIRST} {SECOND}")
    found = documents(build())
    assert [row["text"] for row in found[:2]] == [FIRST, SECOND]
    assert (" ".join(row["text"] for row in found[2:]), len({row["id"] for row in found})) == (f"{FIRST} {SECOND}", 4)


def test_a_corpus_inside_the_folder_is_not_read_and_another_folder_is_refused():
    write("a.txt", FIRST)
    corpusforge.build(".", out="output/c")
    assert not corpusforge.build(".", out="output/c").is_new
    with pytest.raises(CorpusforgeError, match="holds a corpus of other documents"):
        corpusforge.build(write("other/b.txt", SECOND).parent, out="output/c")


def test_a_speakers_traits_are_held_back():
    write("books/a.txt", FIRST)
    write("books/metadata.csv", "file,village,Age,main_occupation,pages,language\na,Valbrunèl,87,miller,3,oc\n")
    assert list(documents(build())[0].keys() & {"village", "Age", "main_occupation"}) == ["village"]
    assert {"pages", "language"} <= documents(build())[0].keys()


def test_a_column_is_held_back_unless_its_name_tells_of_the_document(caplog):
    write("books/a.txt", FIRST)
    write("books/metadata.csv", "file,Navn,возраст,year of birth,recordingYear\na,Marl,87,1931,2018\n")
    released = build()
    assert documents(released)[0].keys() & {"Navn", "возраст", "year of birth", "recordingYear"} == {"recordingYear"}
    assert "Marl" not in everything_in(released.path)
    assert "held back: Navn, возраст, year of birth." in caplog.text


def test_a_text_box_of_word_is_read_once():
    word, names = docx.Document(), docx.oxml.ns.nsdecls("w")
    box = f"<w:txbxContent><w:p><w:r><w:t>{SECOND}</w:t></w:r></w:p></w:txbxContent>"
    both = f"<AlternateContent {names}><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>"
    word.add_paragraph(FIRST).add_run()._r.append(docx.oxml.parse_xml(both))
    Path("books").mkdir()
    word.save("books/a.docx")
    assert documents(build())[0]["text"] == f"{FIRST}\n{SECOND}"


def test_one_file_of_wrapped_prose_is_a_document_but_one_of_posts_is_not():
    sentences = invented(0, NORTH, 60, words=14)
    write("book.txt", "\n\n".join(textwrap.fill(" ".join(sentences[n : n + 10]), 72) for n in range(0, 60, 10)))
    write("posts.txt", "\n".join(text.lower()[: 20 + n * 7 % 80] for n, text in enumerate(sentences)))
    for name, table in ("book", "documents"), ("posts", "tweets-unfiltered"):
        recipe = f'name = "{name}"\nsource = "{name}.txt"\n[lid]\nidentifiers = "py3langid"'
        found = rows(corpusforge.build(write("corpus.toml", recipe)).path / f"{table}.jsonl")
        assert len(found) == (1 if name == "book" else 60)
