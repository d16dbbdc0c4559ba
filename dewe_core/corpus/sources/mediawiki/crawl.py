"""The pages under a category of a live wiki, as a JSON Lines corpus (section 3.1 of the paper)."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from dewe_core import paths
from dewe_core.corpus.document import Document
from dewe_core.corpus.sources.mediawiki.api import Api, NotAnApiError, RefusedError, addresses, web_address
from dewe_core.corpus.sources.mediawiki.wikitext import CATEGORY, Wiki
from dewe_core.errors import DeweError
from dewe_core.io.storage import whole_file
from dewe_core.progress import Progress, silent

PAUSE_SECONDS = 0.35
"""From one request to the next, which keeps under Wikimedia's 200 a minute."""
MOST_PAGES = 500_000

_PAGES_A_REQUEST = 50
_WIKITEXT = "text/x-wiki"
_CONTACT = re.compile(r"[^\s@]+@[^\s@]+\.\w|https?://\S|User:\S")


class _NoPagesError(DeweError):
    pass


def crawl(
    category: str,
    *,
    contact: str,
    site: str = "en.wikipedia.org",
    depth: int = 3,
    out: str | Path | None = None,
    pause: float = PAUSE_SECONDS,
    progress: Progress = silent,
) -> Path:
    """Fetch the articles in a category and `depth` levels of subcategories. Returns a file for `load_corpus`.

    `contact` is your own email or web address, which the site's operators see. The same call resumes a crawl.
    """
    contact, candidates = " ".join(contact.split()), addresses(site)
    if not _CONTACT.search(contact):
        raise DeweError("A crawl needs your own email or web address as its contact, so that the site can reach you.")
    if depth < 0 or not category.strip():
        raise DeweError("A crawl needs a category, and a depth of 0 or more.")
    key = hashlib.sha256(repr((candidates, category)).encode()).hexdigest()[:16]
    name = re.sub(r"\W+", "-", f"{category[:60]} {urlsplit(candidates[0]).hostname} depth {depth}").strip("-")
    file = Path(out).expanduser() if out else paths.own_corpora() / f"{name}.jsonl"
    if file.suffix != ".jsonl":
        raise DeweError(f"A crawl is saved as JSON Lines, so {file.name} must end in .jsonl.")
    if file.exists():
        raise DeweError(f"{file} already exists. Train on it, or delete it to crawl again.")

    journal = paths.home() / "cache" / "crawls" / f"{key}.sqlite"
    try:
        journal.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(journal.with_suffix(".lock"), timeout=0), closing(sqlite3.connect(journal)) as replies:
            api = Api(replies, contact, pause, lambda stage: progress(stage, None))
            with api.session, whole_file(file) as draft, draft.open("w", encoding="ascii") as lines:
                wiki = _introduce(api, site)
                pages = _pages_under(api, wiki, category, depth, progress)
                lines.writelines(json.dumps(vars(each)) + "\n" for each in _articles(api, wiki, pages, progress))
    except Timeout as error:
        raise DeweError(f"“{category}” is already being crawled.") from error
    except (sqlite3.Error, OSError) as error:
        raise DeweError(f"Could not keep the crawl's progress in {journal} ({error}).") from error
    except (KeyError, TypeError, AttributeError) as error:
        journal.unlink()
        raise DeweError(
            f"{site} answers in a form that DEWE does not know. It needs MediaWiki 1.32 or later."
        ) from error
    except _NoPagesError:
        journal.unlink()  # Otherwise the category would stay empty when the crawl is started again.
        raise
    journal.unlink()
    return file


def _site_info(api: Api, site: str) -> dict[str, Any]:
    """Tries each address that the API may have, and leaves `api` at the one that answers."""

    def candidates() -> Iterator[str]:
        yield from (usual := addresses(site))
        if not refusals and len(usual) > 1 and (advertised := api.advertised(web_address(site))):
            yield advertised

    refusals: list[RefusedError] = []  # A site may forbid just the addresses that are wrong.
    for api.address in candidates():
        try:
            return next(api.query(meta="siteinfo", siprop="general|namespaces|namespacealiases"))
        except RefusedError as error:
            refusals.append(error)
        except NotAnApiError as error:
            cause = str(error)
    if refusals:
        raise refusals[-1]
    raise DeweError(f"{cause} Give the address of api.php, which the wiki's Special:Version page shows.")


def _introduce(api: Api, site: str) -> Wiki:
    about = _site_info(api, site)
    names = [(each["name"], each["id"]) for each in about["namespaces"].values()]
    names += [(each["alias"], each["id"]) for each in about.get("namespacealiases", [])]
    content = [each["id"] for each in about["namespaces"].values() if each.get("content") and each["id"] != CATEGORY]
    return Wiki.of(names, about["general"]["case"], content)


def _pages_under(api: Api, wiki: Wiki, category: str, depth: int, progress: Progress) -> list[int]:
    """Breadth first, so that a category on a cycle, or on two paths, is listed once and at its least depth."""
    # Which letters have capitals depends on the site's language, so the site is left to capitalize the name.
    name = replace(wiki, capitalizes=False).title(category)
    name = name.partition(":")[2].strip() if wiki.namespace(name) == CATEGORY else name
    level, seen, others = [name], {name}, []
    pages: dict[int, None] = {}
    for below in range(depth + 1):
        following = []
        for done, parent in enumerate(level):
            progress(f"Listing categories at depth {below}. Pages so far: {len(pages):,}", done / len(level))
            for member in _members(api, parent, seen):
                if member["ns"] in wiki.content:
                    pages[member["pageid"]] = None
                elif member["ns"] == CATEGORY and (child := member["title"].partition(":")[2]) not in seen:
                    seen.add(child)
                    following.append(child)
                elif member["ns"] != CATEGORY:
                    others = [member["title"]]
                if len(pages) > MOST_PAGES:
                    raise DeweError(f"“{name}” has over {MOST_PAGES:,} pages. Lower the depth, or read a dump.")
        if not (level := following):
            break
    if not pages:
        hint = f"It has only pages such as “{others[0]}”" if others else "Check its spelling and its capitals"
        raise _NoPagesError(f"Category “{name}” has no articles to depth {depth}. {hint}.")
    return list(pages)


def _members(api: Api, category: str, seen: set[str]) -> Iterator[dict[str, Any]]:
    """Also adds the category's name to `seen`, as the site spells it."""
    title = f"Category:{category}"
    for part in api.query(titles=title, list="categorymembers", cmtitle=title, cmtype="page|subcat", cmlimit="max"):
        seen.update(page["title"].partition(":")[2] for page in part.get("pages", []))
        yield from part.get("categorymembers", [])


def _articles(api: Api, wiki: Wiki, pages: list[int], progress: Progress) -> Iterator[Document]:
    written = set()  # A listed redirect and its target are one page.
    for start in range(0, len(pages), _PAGES_A_REQUEST):
        progress(f"Fetching {len(pages):,} pages", start / len(pages))
        for title, page in _batch(api, wiki, pages[start : start + _PAGES_A_REQUEST]).items():
            slot = page["revisions"][0]["slots"]["main"] if page["revisions"] else {}
            content = slot.get("content") if slot.get("contentformat", _WIKITEXT) == _WIKITEXT else None
            if content is not None and title not in written:
                written.add(title)
                yield replace(
                    wiki.article(title, content),
                    aliases=list(dict.fromkeys(each["title"] for each in page["redirects"])),
                    categories=[each["title"].partition(":")[2] for each in page["categories"]],
                )


def _batch(api: Api, wiki: Wiki, ids: list[int]) -> dict[str, dict[str, list[Any]]]:
    """Any part of the answer may bring more of any page."""
    pages: dict[str, dict[str, list[Any]]] = {}
    parts = api.query(
        pageids="|".join(map(str, ids)), redirects=1, prop="revisions|categories|redirects",
        rvprop="content", rvslots="main", clshow="!hidden", cllimit="max",
        rdprop="title", rdnamespace="|".join(map(str, sorted(wiki.content)[:_PAGES_A_REQUEST])), rdlimit="max",
    )  # fmt: skip
    for page in (page for part in parts for page in part.get("pages", []) if page.get("ns") in wiki.content):
        merged = pages.setdefault(page["title"], {"revisions": [], "categories": [], "redirects": []})
        for name, items in merged.items():
            items.extend(page.get(name, []))
    return pages
