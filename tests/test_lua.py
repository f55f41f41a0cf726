"""Modules in pages: what becomes a gap, what a stranger's code can reach, and what is built again."""

import random
from dataclasses import replace

import pytest
from helpers import article, cleaner, page, rows, write_dump

import corpusforge
from corpusforge.model.records import Gap
from corpusforge.wikitext.articles import read_article
from corpusforge.wikitext.lua import engine


def module(body, **others):
    return {"Module:M": f"return {{ f = function(frame) {body} end }}", "Call": "{{#invoke:M|f}}"} | others


def shown(body, **others):
    found = article("A {{call|x}} b.", module(body, **others))
    return "gap" if found.gaps == [Gap(2, "Call")] and found.text == "A b." else found.text[2:-3]


def test_a_module_gets_its_templates_arguments_and_its_markup_is_cleaned():
    assert shown("return \"'''[[a|\" .. frame:getParent().args[1] .. \"]]'''\", 2") == "x2"


@pytest.mark.parametrize(
    "body",
    [
        "error('no')",
        "return (",
        "return nothing.here",
        "return '<strong class=\"error\">Bad date</strong>'",
        "return 'so <span class=\"cs1-visible-error citation-comment\">Check it</span>'",
        "return mw.wikibase.getEntity()",
        "local ok = pcall(function() return mw.wikibase.getLabel('Q1') end) return ok and 'x' or ''",
        "return xpcall(function() return mw.language.fetchLanguageName('oc') end, function() return '' end)",
        "return mw.title.new('Another page'):getContent() or 'none'",
        "return math.random(6)",
        "return #frame:expandTemplate({ title = 'Missing' })",
        "return frame:callParserFunction('#property', 'P1'):sub(1, 0)",
        "return ('é'):sub(1, 1)",
        "return '\\1f\\2'",
        "return frame:preprocess('{{call}}')",
        "return mw.ustring.upper({})",
    ],
)
def test_what_fails_or_cannot_be_known_is_a_gap(body):
    assert shown(body) == "gap"


def test_a_gap_in_an_argument_is_not_swallowed():
    assert article("A {{call|{{gone}}}}.", module("return #frame:getParent().args[1]")).gaps == [Gap(2, "Call")]


def test_a_stand_in_that_is_not_sure_is_a_gap():
    found = article("It has {{convert|22|e6acre}} ({{lang-la|Lynx}}, {{nowrap|a b}}).")
    assert (found.text, found.gaps) == ("It has (Lynx, a b).", [Gap(7, "Convert"), Gap(8, "Lang-la")])


def test_nothing_within_a_modules_reach_is_a_file_a_loader_or_a_python_object():
    walk = """
        local seen, found = {}, {}
        local function walk(value)
            if type(value) == 'userdata' or type(value) == 'thread' then found[#found + 1] = 'foreign' end
            if type(value) ~= 'table' or seen[value] then return end
            seen[value] = true
            for key, item in next, value do walk(item) found[#found + 1] = ' ' .. tostring(key) end
            walk(getmetatable(value))
        end
        walk({ _G, frame, mw.ustring, mw.text, mw.html.create('b'), mw.title.getCurrentTitle(), mw.site,
               mw.getContentLanguage(), mw.uri.new('a'), mw.message.new('a'), { pcall(require, 'os') } })
        return table.concat(found, ',') .. tostring(('').dump) .. tostring(getmetatable(''))"""
    *names, last = shown(walk).split(",")
    assert len(names) > 300
    assert "foreign" not in map(str.strip, names)
    assert last.endswith("nilnil")
    forbidden = "io python load loadstring loadfile dofile execute getenv exit setfenv getfenv sethook newproxy ask"
    assert set(forbidden.split()).isdisjoint(map(str.strip, names))


@pytest.mark.parametrize(
    "body",
    [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "local function f() return 1 + f() end return f()",
        "return ('a'):rep(3000):find('.-.-.-.-b')",
        "return string.gsub(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')",
        "return mw.ustring.match(('é'):rep(3000), '.*.*.*.*b')",
        "return string.find('', ('a*'):rep(1e6))",
        "local text = ('a'):rep(1e6) while true do text:find(text:sub(5e5) .. 'b', 1, true) end",
        "local text = 'a' while true do text = text .. text end",
        "local text = 'a' for _ = 1, 40 do pcall(function() text = text .. text end) end return 'went on'",
        "local all, text = {}, ('a'):rep(1e6) for n = 1, 1e6 do all[n] = text .. n end",
        "return string.rep('', 2e9)",
        "table.insert({}, -2e9, 1)",
        "return unpack({}, 0, 2 ^ 31 - 1)",
        "return ('abcdefgh'):rep(3e6)",
        "while true do frame:newChild({}) end",
        "return require('Module:M').f(frame) .. 'x'",
    ],
)
def test_a_runaway_is_a_gap_and_the_next_call_works(body):
    pages = module(body, **{"Module:Fine": "return { f = function() return 'fine' end }"})
    found = article("A {{call}} {{#invoke:fine|f}}.", pages)
    assert (found.text, [gap.template for gap in found.gaps]) == ("A fine.", ["Call"])


def test_a_page_of_endless_loops_stops_running_them(monkeypatch):
    calls, invoke = [], engine.Engine.invoke
    monkeypatch.setattr(engine.Engine, "invoke", lambda *given: calls.append(1) or invoke(*given))
    found = article(" ".join(f"a {{{{call|{n}}}}}" for n in range(500)), module("while true do end"))
    assert (len(found.gaps), len(calls) <= 11) == (500, True)


def test_the_counted_matcher_agrees_with_luas_own():
    """A long pattern that changes nothing takes the same search past the bound for Lua's own matcher."""
    rng, checks = random.Random(0), []
    for _ in range(300):
        pieces = rng.choices(r"a b . %a %d+ %s* [ab]- [^a]? (a*) (.) () %b() %f[%w] é".split(), k=rng.randint(1, 4))
        text, pattern = "".join(rng.choices("aab é(1)", k=9)), "".join(pieces)
        checks.append(f"same(string.gsub, '{text}', '{pattern}', '<%1>'); same(string.find, '{text}', '{pattern}', 2)")
    same = """local differing = 0
        local function same(search, text, pattern, more)
            local long = pattern .. ('x?'):rep(30)
            if mw.allToString(search(text, pattern, more)) ~= mw.allToString(search(text, long, more)) then
                differing = differing + 1
            end
        end """
    assert {shown(f"{same}{'; '.join(checks[n : n + 20])} return differing") for n in range(0, 300, 20)} == {"0"}


def test_no_page_leaves_anything_for_the_next_and_the_present_is_its_last_edit():
    body = """
        local data, html = mw.loadData('Module:Data'), getmetatable(mw.html.create())
        local seen = { count, string.x, rawget(mw.text, 'x'), html.x, rawget(data, 'x'), math.x }
        count, string.x, mw.text.x, html.x, math.x = 1, 1, 1, 1, 1
        rawset(data, 'x', 1)
        return tostring(next(seen)), ' ', os.date('%Y'), ' ', os.clock(), ' ', mw.loadData('Module:Page').title"""
    pages = {"Module:Data": "return {}", "Module:Page": "return { title = mw.title.getCurrentTitle().text }"}
    clean = cleaner(module(body, **pages))
    first, second = page("{{call}}"), replace(page("{{call}}"), title="Other", timestamp="2011-01-01T00:00:00Z")
    assert [read_article(one, clean).text for one in (first, second)] == ["nil 2026 0 Example", "nil 2011 0 Other"]


def test_a_changed_module_or_its_data_changes_every_page_that_used_it():
    def built(word, ending):
        code = f"return {{ f = function(frame) return mw.loadData('Module:Data').word .. '{ending}' end }}"
        pages = [(828, "M", code, "Scribunto"), (828, "Data", f"return {{ word = '{word}' }}", "Scribunto")]
        pages += [(0, f"P{n}", f"Lo {{{{#invoke:M|f|{n}}}}} vira.") for n in range(2)]
        released = corpusforge.build(write_dump("wiki.xml", pages), out="corpus")
        return {row["text"] for row in rows(released.path / "articles.jsonl")}

    assert [built("molin", ""), built("riu", ""), built("riu", "s")] == [
        {"Lo molin vira."}, {"Lo riu vira."}, {"Lo rius vira."},
    ]  # fmt: skip


@pytest.mark.parametrize("call", ["{{#ifexist:%s|vira|dormís}}", "{{#invoke:M|f|%s}}"])
@pytest.mark.parametrize(
    ("asked", "page"),
    [
        ("molin_vièlh#Istòria", (0, "Molin vièlh")),
        (":L&#39;aiga & lo vent: I", (0, "L'aiga & lo vent: I")),
        ("user:quill", (2, "Quill")),
    ],
)
def test_a_page_exists_as_long_as_the_dump_has_it(call, asked, page):
    code = "return { f = function(frame) return mw.title.new(frame.args[1]).exists and 'vira' or 'dormís' end }"
    pages = [(828, "M", code, "Scribunto"), (0, "Riu", f"Lo molin {call % asked}."), (1, page[1], "")]

    def built(more):
        released = corpusforge.build(write_dump("wiki.xml", pages + more), out="corpus")
        return [row["text"] for row in rows(released.path / "articles.jsonl")]

    assert [built([]), built([(*page, "")]), built([])] == [
        ["Lo molin dormís."],
        ["Lo molin vira."],
        ["Lo molin dormís."],
    ]
