"""Notes as each of the usual tools writes them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dewe_core as dewe
from dewe_core.corpus.document import Document, Notice
from dewe_core.corpus.sources import notes
from dewe_core.corpus.sources.hidden_text import without_hidden_text

A, B, C = "a" * 32, "0123456789abcdef" * 2, "c" * 32


@pytest.fixture
def vault(write, tmp_path):
    def read(files):
        for name, text in files.items():
            write(f"vault/{name}", text)
        items = list(notes.read_folder(tmp_path / "vault"))
        read.warnings = [item.message for item in items if isinstance(item, Notice)]
        return {item.title: item for item in items if isinstance(item, Document)}

    return read


def words(note):
    return " ".join(note.text.split())


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("a %% private [[Link]] #tag %% b", "a b"),
        ("a\n\n%%\nprivate\n\n```\n# more\n%%\n\nb", "a b"),
        ("Use `%%` here %% private %% and\n```\n%%time\n```\nb %%private%%", "Use %% here and b"),
        ("- a\n  ```\n  %%time\n  ```\n- b %% private %%", "a b"),
        ("<div>a <!-- x > private\n\nprivate --> b %% private %%</div>", "a b"),
        ("a {% comment %}private{% endcomment %} {{/* private */}} {>>private<<} b", "a b"),
        ("a\n\n[//]: # (private)\n\n- #+BEGIN_COMMENT\n  private\n  #+END_COMMENT\n- b", "a b"),
        ("> [!info]- A title\n> Body\n> > [!my-kind|wide]\n> > Inner", "A title Body Inner"),
        ("a\n[comment]: <> (private)\n[//]: # 'private'\nb {# private #}", "a b"),
        ("a <span style='display: none'>private</span> <p hidden>private</p> <span class='not hidden'>b</span>", "a b"),
        ("%% private %%\n---\ntags: x\n---\na\n:PROPERTIES:\n:id: 1\n:END:", "a"),
        ("```ad-note\ntitle: A title\ncollapse: open\nBody %% private %%\n```\n- > [!tip] b", "A title Body b"),
        ("a {--b--} {++c++} {~~d~>e~~} {==f==} {{c1::g::hint}} ![](x.png){width=3}", "a c e f g"),
        pytest.param("a\n" + "```ad-note\n" * 2000, "a", id="endless admonitions"),
        ('[a](Other note.md#b c) [d](e.md "f")', "a d"),
        ("---\ndescription: A **pet**. %% private %%\n---\n# Cat", "A pet."),
        ("---\ndescription: For search engines\n---\nA pet.", "A pet."),
        (":::note\nBody\n:::\n\n[TOC]", "Body"),
        ("==a **b**== ^^c^^ ::d:: ++e++ 这是==重点==", "a b c d e 这是重点"),
        (
            "C++ and C++, x == y, std::a::b, `a==b==c`, `#include`, `[[x]]`",
            "C++ and C++, x == y, std::a::b, a==b==c, #include, [[x]]",
        ),
        ("a ![[icon.svg#x]] ![[b.pdf#page=3|Fig]] ![[c.excalidraw]] ![[d.png|300]] [[e.pdf|a book]]", "a a book"),
        ("[[Note#A#B]], [[Note#^b1]], [[Note^b1|it]], [[#Here]][[#^b2]], ![[Note#A]]", "Note, Note, it, Here, Note"),
        ("A claim. ^ab-12\n\n^id2\n\nx^2", "A claim. x^2"),
        ("A claim[^1] and^[an aside] more [@smith, 3].\n\n[^1]: Source", "A claim and (an aside) more . Source"),
        ("a $x^2$ b\n$$\n\\frac{1}{2}\n$$\nfrom $5 to $10, US$5 or US$6", "a b from $5 to $10, US$5 or US$6"),
        ("rating:: 5\n**Seen**:: 2024-01-02\nIt has [legs:: four] legs `= this.age`.", "It has four legs ."),
        ("definition:: a pet\nWhat is it:: a small furry pet", "a pet a small furry pet"),
        ("- [ ] a\n- [x] b\n- TODO c\n  SCHEDULED: <2024-01-02 Tue>\n- {{[[DONE]]}} d ((abcdefghi))", "a b c d"),
        ('<% tp.date.now() %> a {{date}} {{< figure src="x" >}} {% include b.html %} b\n{: .wide}', "a b"),
        ("{% highlight c %}\nint x;\n{% endhighlight %}\na <https://example.org/a> b", "a b"),
        ("<aside>\n**Note** [[Note]]\n</aside>", "Note Note"),
        ("---\n\nA rule, and not front matter.\n\n---\nb", "A rule, and not front matter. b"),
        ("[[Note]]\n**b**\n\n[[Note]]\n\n# c", "Note b Note c"),
        ("".join("\t" * depth + "- a\n" for depth in range(20)), " ".join("a" * 20)),
    ],
)
def test_only_the_words_that_a_reader_sees_remain(vault, markdown, text):
    assert words(vault({"Cat.md": markdown})["Cat"]) == text


@given(
    st.lists(st.sampled_from(["a", " ", "\n", "\n\n", "`b` ", "`%%` ", "$5 ", "$x$ ", "%% c %% ", "\n```\n%%\n```\n"])),
    st.data(),
)
def test_a_comment_is_removed_wherever_it_stands(pieces, data):
    place = data.draw(st.integers(0, len(pieces)))
    comment = data.draw(st.sampled_from(["%% private %%", "%%\nprivate\n\n`\n%%", "<!-- %% private -->"]))
    rest, unclosed = without_hidden_text("".join([*pieces[:place], comment, *pieces[place:], "\n\nend"]))
    assert "private" not in rest and rest.endswith("end") and not unclosed


def test_a_comment_that_is_never_closed_hides_the_rest(vault):
    assert vault({"Cat.md": "A pet. %% private\n\nmore"})["Cat"].text == "A pet."
    assert vault.warnings == ["In Cat.md, a comment is never closed, so all that follows it was left out."]


def test_tags_are_categories(vault):
    text = (
        '---\ntags: #a #b\n---\n#pet/small\nI like #cats, #1 and C#. #c #d e#\n<b style="color: #fff">x</b> #[[f g]] y'
    )
    note = vault({"Cat.md": text})["Cat"]
    assert note.categories == ["a", "b", "pet/small", "cats", "c", "d e", "f g"]
    assert words(note) == "I like cats, #1 and C#. x f g y"


@pytest.mark.parametrize(
    "matter",
    [
        "---\ndate created: 2024-01-02\ntitle: 1,000 Islands\ntags: [a, b]\n---",
        "\n---\n# A comment\n\n'odd/key': {x: [1]}\nTitle: '1,000 Islands'\ntags:\n- #a\n- [[b]]\naliases:\n...",
        '+++\ntitle = "1,000 Islands"\ndate = 2024-01-02\ntags = ["a", "b"]\naliases = ["/old/"]\n+++',
        '+++\ntitle = "1,000 Islands"\n[taxonomies]\ntags = ["a", "b"]\n+++',
        '{\n  "title": "1,000 Islands",\n  "tags": ["a", "b"]\n}',
        "---\n---\ntitle:: 1,000 Islands\ntags:: [[a]], #b\n",
    ],
)
def test_front_matter_in_each_form(vault, matter):
    note = vault({"x.md": f"{matter}\nA region."})["1,000 Islands"]
    assert (note.text, note.categories, note.aliases, vault.warnings) == ("A region.", ["a", "b"], ["x"], [])


def test_values_in_front_matter(vault):
    matter = 'title: "Cat \\ud83d\\udc08 %% private %%"\naliases: puss %% a, b %%\ncategory: small pets\ntags: c d'
    note = vault({"_posts/2024-01-02-x.md": f"---\n{matter}\n---\n"})["Cat 🐈"]
    assert (note.aliases, note.categories) == (["puss", "x"], ["small pets", "c", "d"])


def test_a_template_with_bad_front_matter_is_named_in_a_warning(write):
    write("v/Templates/Daily.md", '---\ncreated: {{date}}\ntitle: "{{title}}"\ntags: [day]\n---\n# {{title}}\nPlans')
    corpus = dewe.load_corpus(write("v/Cat.md", "A pet.").parent)
    assert [(each.title, each.text, each.categories) for each in corpus.documents] == [
        ("Cat", "A pet.", []),
        ("Daily", "Plans", ["day"]),
    ]
    (warning,) = corpus.warnings
    assert "Templates/Daily.md" in warning and "created: {{date}}" in warning


def test_links_find_the_nearest_note_by_any_of_its_names(vault):
    found = vault(
        {
            "a/From.md": "[[Bank]] [[b/Bank#A#B]] [x](../b/Bank.md#a) [[C##Syntax]] [[node.js]] "
            "[[Caf\u00e9]] [[Gone#A#B]]",
            "a/Bank.md": "---\ntitle: River bank\n---\n",
            "b/Bank.md": "---\ntitle: Savings bank\n---\n",
            **dict.fromkeys(["C#.md", "Node.js.md", "Cafe\u0301.md", "Sketch.excalidraw.md"], "x"),
            "Plan.md": "---\n\nexcalidraw-plugin: parsed\n---\n==⚠ Switch to EXCALIDRAW VIEW==",
        }
    )
    assert found["From"].links == ["River bank", "Savings bank", "Savings bank", "C#", "Node.js", "Café", "Gone"]
    assert set(found) == {"From", "River bank", "Savings bank", "C#", "Node.js", "Café"}


TOOLS = {
    "Logseq": {
        "pages/Cat.md": "tags:: pets\ntype:: [[Animal]]\n\n"
        "- It fears\n  id:: 6512-ab\n  collapsed:: true\n\t- a [dog]([[big/dog]])",
        "pages/big___dog.md": "- Barks.",
        "logseq/bak/pages/Cat/2024.md": "- Old.",
    },
    "Notion": {
        f"Cat {A}.md": f"# Cat\n\nCreated: May 3, 2023 4:00 PM\nTags: pets\n\n"
        f"It fears a [dog](Cat%20{A}/big%20dog%20{B}.md)",
        f"Cat {A}/big dog {B}.md": "# big/dog\n\nBarks.",
    },
    "Joplin": {
        f"{A}.md": f"Cat\n\nIt fears a [dog](:/{B})\n\n#pets\n\nid: {A}\nparent_id: {C}\nauthor: \ntype_: 1",
        f"{B}.md": f"big/dog\n\nBarks.\n\nid: {B}\ntype_: 1",
        f"{C}.md": f"Notebook\n\nid: {C}\ntype_: 2",
    },
    "Bear": {
        "Cat.textbundle/text.txt": "# Cat\n#pets\n\nIt ::fears:: a [[Dog|dog]]",
        "Dog.textbundle/text.md": "---\ntitle: big/dog\n---\nBarks.",
    },
    "Zettlr": {
        "20240102030405.md": "---\nkeywords: [pets]\n---\n# Cat\n\nIt fears a [[20240102030406|dog]]",
        "20240102030406 dog.md": "# big/dog\n\nBarks.",
    },
    "Dendron": {
        "zoo.cat.md": "---\nid: x1\ntitle: Cat\ndesc: ''\ntags: pets\n---\nIt fears a [[dog|zoo.dog]]",
        "zoo.dog.md": "---\nid: x2\ntitle: big/dog\ndesc: ''\n---\nBarks.",
    },
    "Foam": {
        "Cat.md": 'It fears a [[big-dog|dog]]\n\n#pets\n\n[//begin]: # "Generated"\n[big-dog|dog]: big-dog.md "Dog"',
        "big-dog.md": "---\ntitle: big/dog\n---\n# Big dog\nBarks.",
    },
    "Roam": {"Cat.md": "- Tags:: #[[pets]]\n- It ^^fears^^\n    - a [dog]([[big/dog]])", "big%2Fdog.md": "- Barks."},
    "Hugo": {
        "cat/index.md": '+++\ntitle = "Cat"\ntags = ["pets"]\n+++\nIt fears a [dog]({{< ref "/posts/dog" >}})',
        "posts/dog/index.md": "---\ntitle: big/dog\n---\nBarks.",
    },
    "Jekyll": {
        "_posts/2024-01-02-Cat.md": "---\ncategories: pets\n---\n"
        "It fears a [dog]({{ site.url }}{% post_url 2024-01-03-dog %})",
        "_posts/2024-01-03-dog.md": "---\ntitle: big/dog\n---\nBarks.",
    },
}


@pytest.mark.parametrize("tool", TOOLS)
def test_the_same_two_notes_from_each_tool(vault, tool):
    found = vault(TOOLS[tool])
    assert {title: words(note) for title, note in found.items()} == {"Cat": "It fears a dog", "big/dog": "Barks."}
    assert (found["Cat"].links[-1], found["Cat"].categories, vault.warnings) == ("big/dog", ["pets"], [])
    assert not [alias for note in found.values() for alias in note.aliases if any(map(str.isdigit, alias))]
