"""Removing what a note's reader never sees as prose: comments, code blocks, formulas and template commands.

It is done in one pass from left to right, so that a comment's mark within code opens no comment, and the reverse.
"""

import re

_HIDDEN = re.compile(
    r"""
      \\[\\`$%]
    | ^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]++)?(?P<fence>```++(?=[^`\n]*+$)|~~~++)
      (?P<info>[^\n]*+)(?P<fenced>.*?)(?:^[ \t>]*+(?P=fence)[`~]*+[ \t]*$|\Z)
    | (?P<ticks>`{1,3}+(?!`))(?P<code>(?:[^`\n]++|(?!(?P=ticks)(?!`))`++)++)(?P=ticks) | `++
    | (?P<comment>
        %%.*?(?:%%|(?P<unclosed>\Z))                                             # Obsidian
      | <!--.*?(?:-->|(?P<unclosed_html>\Z))
      | \{%-?\s*+comment\s*+-?%\}.*?(?:\{%-?\s*+endcomment\s*+-?%\}|\Z)          # Jekyll
      | \{\{-?\ ?/\*.*?(?:\*/\ ?-?\}\}|\Z) | \{/\*.*?(?:\*/\}|\Z)                # Hugo, MDX
      | \{>>.*?(?:<<\}|\Z)                                                       # CriticMarkup
      | \#\+BEGIN_(?P<block>COMMENT|QUERY|SRC|EXPORT).*?(?:\#\+END_(?P=block)|\Z)  # Logseq
      | \{\#\s[^{}]*?\#\}                                                        # Zola, Eleventy
      | ^[ \t>]*+\[[^\[\]\n]*+\]:[ \t]*+(?:\#|<>)[ \t]++["'(][^\n]*+             # [//]: # (a comment)
      | ^[ \t]*+:(?:LOGBOOK|PROPERTIES):.*?(?::END:|\Z)
      | <(?P<unseen>span|div|p)\b[^<>]*?(?:display:\s*+none|\shidden(?=[\s>=]))[^<>]*+>.*?(?:</(?P=unseen)>|\Z)
      | <%(?=[\s*_+=-]|tp\.).*?(?:%>|\Z)                                         # Templater
      | \{(?:%|\{[<%])-?\s*+highlight\b.*?(?:(?:end|/)highlight[ >%-]*+\}\}?|\Z)
      | ^[ \t]*+<(?P<tag>script|style)\b.*?(?:</(?P=tag)>|\Z)
    )
    | (?P<math>\$\$(?:[^$\n%]++|%(?!%)|\n(?!\n)|\$(?!\$))++\$\$
      | (?<![0-9A-Z])\$(?![\s$])(?:[^$`\n%]++|%(?!%))++(?<!\s)\$(?!\d))            # But not $5 and $10.
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_DEEPEST_ADMONITION = 5
_ADMONITION_OPTIONS = re.compile(r"^(?:title:|(?:collapse|icon|color):.*)", re.MULTILINE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def without_hidden_text(markdown: str, depth: int = 0) -> tuple[str, bool]:
    """The rest, in which inline code is escaped, and whether a comment was never closed and so ran to the end."""
    unclosed = False

    def shown(found: re.Match[str]) -> str:
        nonlocal unclosed
        unclosed |= found["unclosed"] is not None or found["unclosed_html"] is not None
        if found["code"]:
            return "" if found["code"].startswith(("= ", "=this.", "$=")) else escaped(found["code"])  # Dataview
        # The Admonition plugin puts prose in a code block.
        if found["fence"] and found["info"].startswith("ad-") and depth < _DEEPEST_ADMONITION:
            prose, is_open = without_hidden_text(_ADMONITION_OPTIONS.sub("", found["fenced"]), depth + 1)
            unclosed |= is_open
            return prose
        return "" if found["fence"] or found["comment"] or found["math"] else found[0]

    return _HIDDEN.sub(shown, markdown), unclosed


def escaped(text: str) -> str:
    """As Markdown in which no character is a mark."""
    return _PUNCTUATION.sub(lambda mark: f"&#{ord(mark[0])};", text)
