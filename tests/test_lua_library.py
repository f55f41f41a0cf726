"""The library that modules call, against a real MediaWiki. Each case is a Lua expression."""

import random

import pytest
from helpers import cleaner, page, write_dump
from mediawiki import IS_INSTALLED, MediaWiki

from corpusforge.wikitext.marks import GAP

SHOW = """
local function show(...)
    local shown = {}
    for place = 1, select('#', ...) do
        local value = select(place, ...)
        shown[place] = type(value) == 'table' and not getmetatable(value) and '{' .. show(unpack(value)) .. '}'
            or type(value) .. ' ' .. tostring(value)
    end
    return table.concat(shown, ', ')
end
local function all(...)
    local found = {}
    for a, b in ... do found[#found + 1] = { a, b } end
    return found
end
local u, p = mw.ustring, {}
"""
PAGES = {
    "Echo": "[{{{1|none}}}|{{{a|}}}]",
    "Module:Data": "return { list = { 'a', 'b' }, inner = { x = 1 } }",
    "Module:Twice": "count = (count or 0) + 1 return { count = count }",
}
CASES = r"""
u.len('Guåhån 村'), u.len('\255'), u.isutf8('é'), u.isutf8('\195'), u.byte('é', 2), u.rep('é', 2)
u.sub('Håfa adai', 2, -3), u.sub('村の水車', -2), u.sub('é', 0), u.sub('abc', 3, 2), u.sub('éa', 5), u.sub(123, 2)
u.upper('straße ǆ ж'), u.lower('ÀΒЖ'), u.char(229, 26449, 128512), u.codepoint('é村😀', 1, -1)
all(u.gcodepoint('aé村', 2)), u.toNFC('e\204\129'), u.toNFD('é'), u.format('%5.2f %s', 3.14159, 'é')
u.byteoffset('aé村b', 3), u.byteoffset('aé村b', 1, 3), u.byteoffset('aé村b', 0, 3), u.byteoffset('aé', 5)
u.find('Hagåtña', 'ñ'), u.find('é.é', '.', 2, true), u.find('éa', 'b'), u.find('éa', '', 3), u.find('aéb', '()(é)()')
u.match('Ἀθῆναι 1521', '(%u)(%l+)%s(%d+)'), u.match('१२ x', '%d+'), u.match('a$«b»', '%p+'), u.match('a$b!', '%p')
u.match('«a «b» c» d', '%b«»'), u.match('éé aa', '(%a)%1'), u.match('á é', '%f[%w]%w', 2), u.match('é', '^[^a-z]$')
{ u.gsub('é a', '%w', '<%0>') }, { u.gsub('éa', '', '-') }, { u.gsub('éab', '%a', { ['é'] = 1 }, 2) }
{ u.gsub('é a', '(%a) (%a)', '%2%%%1') }, { u.gsub('éé', '^é', u.upper) }, all(u.gmatch('é=1, b=2', '(%a)=(%d)'))
mw.text.trim(' \n a b\t'), mw.text.trim('«é»', '«»'), mw.text.trim('  '), mw.text.split('a, é,,c', ', ?')
mw.text.split('aé', ''), mw.text.split('a.b.', '.', true), mw.text.split('', ','), all(mw.text.gsplit('a b', ' '))
mw.text.listToText({ 'a' }), mw.text.listToText({ 'a', 'b', 'c' }), mw.text.listToText({ 1, 2, 3 }, '; ', ' or ')
mw.text.truncate('abcdéfghij', 4), mw.text.truncate('abcdéfghij', -4, '…'), mw.text.truncate('abcde', 4)
mw.text.truncate('abcdéfghij', 6, '..', true), mw.text.encode('<a b="c">&\'é'), mw.text.encode('aé', 'é')
mw.text.decode('&lt;&#233;&#x41;&eacute;&amp;'), mw.text.decode('&eacute;', true), mw.text.killMarkers('a')
mw.text.nowiki("* [[a|b]] ''c'' {{d=e}}\n# http://f __g__\n----"), mw.text.tag('b', { id = 'x"' }, 'y')
mw.text.tag({ name = 'br', content = false }), mw.text.jsonDecode('{"a": [1, true, "é"]}').a
tostring(mw.html.create('div'):addClass('a'):addClass('b'):css('color', 'red'):attr('id', '<'):wikitext('x', 1))
tostring(mw.html.create():tag('b'):wikitext('x'):done():tag('br'):allDone():newline():node('y'):node(nil))
tostring(mw.html.create('i'):css({ top = 0 }):cssText('left:0'):attr('a', 1):attr('a', nil):addClass(nil))
mw.title.new('template talk:a/b/c#d').fullText, mw.title.new('a_b', 10).prefixedText, mw.title.new('a[')
mw.title.new('User:A/b/c').rootText, mw.title.new('User:A/b/c').baseText, mw.title.new('A/b').subpageText
mw.title.new('Help:A').talkPageTitle, mw.title.new('Talk:A').subjectNsText, mw.title.new(':A', 10).namespace
mw.title.makeTitle('Category', 'a').nsText, mw.title.new('Template:Echo').exists, mw.title.new('Module:No').exists
mw.title.getCurrentTitle().text, mw.title.getCurrentTitle() == mw.title.new('example'), mw.title.new('A'):inNamespace(0)
mw.title.new('Template:Echo'):getContent(), mw.title.new('A é'):partialUrl(), mw.title.new('A b'):fullUrl('x=1')
mw.site.namespaces.Template.id, mw.site.namespaces['user_talk'].subject.name, mw.site.namespaces[4].canonicalName
mw.site.namespaces.Nothing, mw.site.siteName, mw.site.server, mw.site.talkNamespaces[1].isTalk
mw.getContentLanguage():getCode(), mw.language.new('en'):formatNum(-1234567.5), mw.language.new('de'):formatNum(12345.6)
mw.language.new('de'):parseFormattedNumber('1.234,5'), mw.language.new('en'):formatNum(1234, { noCommafy = true })
mw.language.new('fr'):formatDate('j F Y', '2020-02-03'), mw.language.new('en'):formatDate('U L t z N', '3 May 2020')
mw.language.new('en'):formatDate('Y-m-d', '2020-02-03 + 2 weeks -1 year'), frame:preprocess('{{#expr:4/10^5}}')
mw.language.new('en'):ucfirst('élan'), mw.language.new('en'):lc('ÉA'), mw.language.new('en'):plural(2, 'a', 'b')
mw.uri.encode('a é/~'), mw.uri.encode('a b', 'PATH'), mw.uri.encode('a b:c', 'WIKI'), mw.uri.decode('a+%C3%A9')
mw.uri.new('https://example.org:80/a?b=c#d').host, mw.uri.new('//example.org/a?b=c').relativePath
mw.uri.new('example.org/a').path, tostring(mw.uri.localUrl('A b')), mw.uri.anchorEncode('a b')
mw.message.newRawMessage('$2 $1 $3', 'a'):numParams(1234):plain(), mw.message.newRawMessage('$1', { 'b' }):plain()
mw.loadData('Module:Data').inner.x, all(ipairs(mw.loadData('Module:Data').list)), #mw.loadData('Module:Data').list
(pcall(function() mw.loadData('Module:Data').x = 1 end)), mw.clone({ { 'a' } })[1][1]
require('Module:Twice').count, require('Module:twice').count, (pcall(require, 'Module:No')), (pcall(require, 'io'))
require('bit32').band(12, 10), require('bit32').bor(1, 2, 8)
require('bit32').bxor(-1, 1), require('bit32').lshift(3, 31), require('bit32').extract(44, 2, 3)
(pcall(require('libraryUtil').checkType, 'f', 1, 2, 'string')), mw.ext.ParserFunctions.expr('2^10/3 round 1')
frame.args[1], frame.args.a, frame.args['2'], frame.args.no, all(ipairs(frame.args)), frame:getTitle()
frame:getParent():getTitle(), frame:getParent().args[1], frame:getParent():getParent(), mw.getCurrentFrame().args.a
frame:preprocess('{{Echo|{{{a}}}}}<!-- c -->')
frame:expandTemplate({ title = 'Echo', args = { ' {{x|y=z}} ', a = 1 } })
frame:callParserFunction('#if', '', 'a', 'b'), frame:callParserFunction({ name = 'padleft:7', args = { 3 } })
frame:callParserFunction('#switch', { 'b', b = 'bee' }), frame:newChild({ args = { 'c' } }):preprocess('{{{1}}}')
frame:getArgument('a'):expand(), frame:newParserValue('{{uc:a}}'):expand(), mw.allToString(1, nil, true)
os.time({ year = 2020, month = 14, day = 1 }), os.date('%Y-%m-%d %H', 86400), os.date('*t', 0).year, tostring({})
getmetatable(''), xpcall(error, function() return 'caught' end), ('a'):rep(3), table.maxn({ 1, nil, 3 })
io, load, loadstring, dofile, setfenv, getfenv, print, coroutine, collectgarbage, string.dump, os.getenv
""".strip().split("\n")
PIECES = r"a b é 村 . %a %A %d %s %p %w %u [aé] [^a%s] [a-é] %. %b() %f[%a] () (a) (.) (%a+) %1"


def random_searches(count):
    rng = random.Random(0)
    for _ in range(count):
        pieces = rng.choices(PIECES.split(), k=rng.randint(1, 4))
        repeats = ["" if piece[-1] in ")1" or "%f" in piece else rng.choice(["", "", *"*+-?"]) for piece in pieces]
        pattern = "".join(map(str.__add__, pieces, repeats, strict=False)).replace(
            "%1", "%1" if "(a)" in pieces[:1] else "b"
        )
        pattern = rng.choice(["", "", "^"]) + pattern + rng.choice(["", "", "$"])
        given = f"'{''.join(rng.choices('aab é村É(1).', k=rng.randint(0, 9)))}', '{pattern}'"
        # After an empty match of a lazy repeat, MediaWiki's gsub departs from Lua's and from its own manual.
        every = f"u.match({given})" if "-" in repeats else f"u.gsub({given}, '<%0>')"
        yield f"{{ u.find({given}, {rng.randint(1, 2)}) }}, {{ {every} }}"


@pytest.mark.skipif(not IS_INSTALLED, reason="needs Debian's mediawiki, php-cli, php-sqlite3 and php-luasandbox")
def test_the_library_gives_what_mediawiki_does():
    cases = [*CASES, *random_searches(600)]
    functions = "".join(f"p['{number}'] = function(frame) return show({one}) end\n" for number, one in enumerate(cases))
    pages = PAGES | {"Module:Cases": f"{SHOW}{functions}return p", "Case": "{{#invoke:Cases|{{{n}}}| x |a= y |z}}"}
    dump = [
        (828, name.removeprefix("Module:"), text, "Scribunto") if "Module:" in name else (10, name, text)
        for name, text in pages.items()
    ]
    calls = [f"{{{{Case|outer|n={number}}}}}" for number in range(len(cases))]
    theirs, ours = MediaWiki("wiki", write_dump("wiki.xml", dump, "en")).expand(calls), cleaner(pages)
    found = [GAP.sub("a gap", ours.expand(page(call))) for call in calls]
    assert [three for three in zip(cases, found, theirs, strict=True) if three[1] != three[2]] == []
