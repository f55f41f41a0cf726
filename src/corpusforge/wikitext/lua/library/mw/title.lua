-- mw.title. Of other pages than the present one, only templates and modules are known.
local mw = ...
local limits = shared("limits")
local title, fields, methods = {}, {}, {}

local function namespace_of(name)
    return assert(mw.site.namespaces[tonumber(name) or name], "unrecognised namespace")
end

local object = {
    __tostring = function(self)
        return self.prefixedText
    end,
    __eq = function(left, right)
        return title.equals(left, right)
    end,
    __lt = function(left, right)
        return title.compare(left, right) < 0
    end,
    __index = function(self, name)
        if not methods[name] and not fields[name] then
            limits.give_up("unknown")
        end
        return methods[name] or fields[name](self)
    end,
}

local function made(namespace, namespace_name, text, fragment)
    if not namespace then
        return nil
    end
    local new = { namespace = namespace, nsText = namespace_name, text = text, fragment = fragment, interwiki = "" }
    new.prefixedText = namespace == 0 and text or namespace_name .. ":" .. text
    new.isTalkPage, new.isSpecialPage = namespace > 0 and namespace % 2 == 1, namespace == -1
    new.isContentPage, new.canTalk, new.isExternal, new.isLocal = namespace == 0, namespace >= 0, false, true
    return setmetatable(new, object)
end

function title.new(text, namespace)
    if type(text) == "number" then
        limits.give_up("unknown")
    end
    return made(ask("title", text .. "", namespace and namespace_of(namespace).id or 0))
end

function title.makeTitle(namespace, text, fragment)
    local prefix = namespace_of(namespace).name
    return title.new((prefix == "" and "" or prefix .. ":") .. text .. (fragment and "#" .. fragment or ""))
end

function title.getCurrentTitle()
    return title.new(ask("page_title"))
end

function title.compare(left, right)
    local a, b = left.namespace, right.namespace
    if a == b then
        a, b = left.text, right.text
    end
    return a < b and -1 or a > b and 1 or 0
end

function title.equals(left, right)
    return title.compare(left, right) == 0
end

function fields:fullText()
    return self.prefixedText .. (self.fragment == "" and "" or "#" .. self.fragment)
end

function fields:isSubpage()
    return self.namespace ~= 0 and namespace_of(self.namespace).hasSubpages and self.text:find("/", 1, true) ~= nil
end

for name, pattern in pairs({ root = "^[^/]*", base = "^(.*)/", subpage = "[^/]*$" }) do
    fields[name .. "Text"] = function(self)
        return self.isSubpage and self.text:match(pattern) or self.text
    end
    fields[name .. "PageTitle"] = function(self)
        return title.makeTitle(self.namespace, self[name .. "Text"])
    end
end

for _, side in ipairs({ "subject", "talk" }) do
    fields[side .. "NsText"] = function(self)
        local namespace = namespace_of(self.namespace)[side]
        return namespace and namespace.name
    end
    fields[side .. "PageTitle"] = function(self)
        local namespace = namespace_of(self.namespace)[side]
        return namespace and title.makeTitle(namespace.id, self.text)
    end
end

function fields:exists()
    return ask("exists", self.prefixedText)
end

function methods:getContent()
    return ask("content", self.namespace, self.text)
end

function methods:inNamespaces(...)
    for _, name in ipairs({ ... }) do
        if namespace_of(name).id == self.namespace then
            return true
        end
    end
    return false
end

methods.inNamespace = methods.inNamespaces

function methods:hasSubjectNamespace(name)
    return namespace_of(self.namespace).subject.id == namespace_of(name).id
end

function methods:isSubpageOf(other)
    return self.namespace == other.namespace and self.text:sub(1, #other.text + 1) == other.text .. "/"
end

function methods:subPageTitle(text)
    return title.makeTitle(self.namespace, self.text .. "/" .. text)
end

function methods:partialUrl()
    return mw.uri.encode(self.text, "WIKI")
end

for _, name in ipairs({ "fullUrl", "localUrl", "canonicalUrl" }) do
    methods[name] = function(self, query)
        return tostring(mw.uri[name](self.prefixedText, query))
    end
end

return title
