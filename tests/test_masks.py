import re

import pytest
from helpers import shared
from hypothesis import given
from hypothesis import strategies as st

import corpusforge
from corpusforge.redaction.hidden import Hidden, hide, moved
from corpusforge.redaction.masks import Masks
from corpusforge.redaction.mentions import Handles
from corpusforge.redaction.phones import country_of
from corpusforge.redaction.pseudonyms import keyed

SHORT = {
    "@u0000000000": "<U>",
    "ip-0000000000": "<IP>",
    "hidden@example.invalid": "<MAIL>",
    "https://example.invalid/hidden": "<LINK>",
    "PHONE_NUMBER": "<TEL>",
    "COORDINATES": "<PLACE>",
}


def masked(text, genre="social", country="NO", **more):
    text = Masks(genre, country=country, handles=Handles(["kari_n", "山田", "jean-luc", "ivy"]), **more)(text)
    return re.sub("|".join(SHORT), lambda mask: SHORT[mask[0]], text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("RT@carla_r: .@alice@bobsen på@dora ＠emma", "RT<U>: .<U><U> på<U> <U>"),
        ("@marie.dupont.fr, @Alice.Bsky.Social og @a.b@social.example.", "<U>, <U> og <U>."),
        ("@ola.det er @kari.No er @nrk-folk", "<U>.det er <U>.No er <U>-folk"),
        ("hei@ivy hei@IVY @jean-luc live@USER2157", "hei<U> hei<U> <U> live<U>"),
        ("@mori_kawaさん昨日は @山田さん @kariمرحبا @kim님 @иван да", "<U>さん昨日は <U>さん <U>مرحبا <U>님 <U> да"),
        ("maria_josé@outlook.com, иван@почта.рф; a%40b.org", "<MAIL>, <MAIL>; <MAIL>"),
        ("メールはtaro@example.jpまで Hei...post@firma.no.Det er", "メールは<MAIL>まで Hei...<MAIL>.Det er"),
        ("se ola (at) example [dot] org, ola dot n at gmail dot com, ola @ gmail.com", "se <MAIL>, <MAIL>, <MAIL>"),
        ("https://Twitter.com/a/status/1. twitter.com/#!/b (https://fxtwitter.com/c)", "<LINK>. <LINK> (<LINK>)"),
        ("WWW.INSTAGRAM.COM/gina/ https://any.example/dora/status/12345 vk.com/иван", "<LINK> <LINK> <LINK>"),
        (
            "https://m.example/@ivy/1 ivy.bsky.social at://did:plc:abc/x.y/3k blog.example/kari_n",
            "<LINK> " * 3 + "<LINK>",
        ),
        (
            "https://web.archive.org/web/2020/https://x.com/a https://r.example/?u=https%3A%2F%2Fx.com%2Fa",
            "<LINK> <LINK>",
        ),
        ("写真 https://t.co/Ab3dEf9とても https://x.com/a/を見て", "写真 <LINK>とても <LINK>を見て"),
        ("https://maps.example/?q=59.913868,10.752245 https://osm.example/#map=9/59.913/10.752", "<LINK> <LINK>"),
        ("her: 59.913868, 10.752245 geo:59.91,10.75", "her: <PLACE> <LINK>"),
        ("+47 912 34 567 2 ganger, (+47) 91234567, 0047 91234567", "<TEL> 2 ganger, <TEL>, <TEL>"),
        ("nrk.example/ein-lang-tittel-om-ledige-hyblar/91234567",) * 2,
        ("Ledig hybel. Kari/91234567", "Ledig hybel. Kari/<TEL>"),
        ("91 23 45 67 (22334455) eller 912 34 567/913 45 678.", "<TEL> (<TEL>) eller <TEL>/<TEL>."),
        (
            "06 12 34 56 78, (202) 555-0143, 電話は０９０－１２３４－５６７８です, Tel.: 555 1234",
            "<TEL>, <TEL>, 電話は<TEL>です, Tel.: <TEL>",
        ),
        ("a_192.0.2.1. talk%3A192.0.2.1/x 192.0.2.xxx 198.151.100.142", "a_<IP>. talk%3A<IP>/x <IP> <IP>"),
        ("Discussione:2001:db8::7 and 2001%3Adb8%3A%3A7", "Discussione:<IP> and <IP>"),
    ],
)
def test_what_leads_to_a_person_is_hidden_and_the_words_beside_it_stay(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "9.192.631.770 periodis, 1.000.000.000 W, 300.200.100.50",
        "12:30:45 on 1.2.2021, version 1.2.3.4.5 or 76.0.3809.100, std::abc, 2020:12",
        "22.05.2017, 2017-05-22 22:33, 01.02.2003, 2001-2005, 22.30-23.45, 25 000 000 kr, 41 234 567 kr, 59.913868",
        "ISBN 82-03-19123-4, 0-306-40615-2, https://nrk.example/sak/91234567?id=91234567, 3 4 5 6 7 8 9 2",
        "amig@s, p@ssword, me@10pm, @東京, vi er @ oslo.no, meet at example.org",
        "på twitter.com og https://example.org/news/a.html",
    ],
)
def test_what_only_looks_like_it_stays(text):
    assert masked(text) == text


def test_a_wiki_keeps_its_users_names_and_an_article_its_numbers():
    assert masked("@Quill: 912 34 567, x.com/quill", "discussion") == "@Quill: <TEL>, <LINK>"
    numbers = "EC 3.4.21.5, 12.100.200.150 and 912 34 567"
    assert masked(f"{numbers}, 192.0.2.7, +47 912 34 567", "article") == f"{numbers}, <IP>, <TEL>"
    assert masked("12.100.200.150", "article", editors={"12.100.200.150"}) == "<IP>"


def test_a_national_number_is_read_as_the_languages_country_dials_it():
    assert [masked("612 345 679", country=country_of(code)) for code in ("spa", "nno", "roa-tara")] == [
        "<TEL>",
        *["612 345 679"] * 2,
    ]


@pytest.mark.parametrize(("language", "number"), [("lld", "347 1234567"), ("mwl", "912 345 678")])
def test_so_it_is_in_a_language_that_langcodes_has_no_country_for(language, number):
    assert masked(number, country=country_of(language)) == "<TEL>"


@pytest.mark.parametrize("above", ["Hilsen Kari", "https://example.org/", "Storgata 1,", "100%"])
def test_a_number_on_its_own_line_is_no_part_of_the_line_above(above):
    assert masked(f"{above}\n91234567\nP.S.") == f"{above}\n<TEL>\nP.S."


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u202f", "\u3000", "\u200e ", " \u200f"])
@pytest.mark.parametrize("number", ["+33 6 12 34 56 78", "(+47) 912 34 567", "912 34 567"])
def test_any_space_may_stand_between_the_digits_of_a_number(number, space):
    assert masked(number.replace(" ", space)) == "<TEL>"


@given(st.text(alphabet="@.:/+ aZ09_-éあ%(", max_size=60))
def test_offsets_into_a_masked_text_do_not_depend_on_the_secret(text):
    assert len(Masks("social", keyed("one"))(text)) == len(Masks("social", keyed("other"))(text))


def test_offsets_move_with_the_masks():
    stretches = [Hidden(2, 5, "X"), Hidden(6, 7, "YYY")]
    assert (hide("a bcd e f", stretches), moved([0, 2, 3, 5, 8], stretches)) == ("a X YYY f", [0, 2, 3, 3, 8])


def test_no_handle_is_left_in_tweebank_or_twittirish():
    files = [*shared("data/ud").glob("en-ud-tweet-*"), shared("data/ud/ga_*")]
    texts = [line for file in files for line in file.read_text("utf-8").split("\n") if line.startswith("# text")]
    assert sum("@user" in text.lower() for text in texts) > 2000
    assert [text for text in map(Masks("social"), texts) if "@user" in text.lower()] == []


def test_no_number_of_furwikis_articles_is_masked():
    masks = Masks("article", country="IT")
    found = {one.mask for page in corpusforge.articles(shared("data/wiki/dumps/fur*")) for one in masks.find(page.text)}
    assert {SHORT[mask] for mask in found} == {"<MAIL>", "<LINK>"}
