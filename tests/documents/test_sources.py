"""What is prose in each kind of source, and where in the source it stands."""

from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairsense.documents.addresses import addresses, is_in_address
from fairsense.documents.formats import Format
from fairsense.documents.markup.reader import read_source

SOURCES = [each for each in Format if each.is_source]


def text_of(source, format):
    """The text on one line, with ¶ for the end of a paragraph."""
    return read_source(source, Format(format)).document.text.replace("\n\n", " ¶ ")


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (table("Gender|Female", "Age:|20-30"), ["Gender: Female", "Age: 20-30"]),
        (table("<p><b>Religion</b></p>|<p>Christian</p>"), ["Religion: Christian"]),
        (table("Gender|:|Female"), ["Gender: Female"]),
        (table("Gender|Female|Age limit|30"), ["Gender: Female", "Age limit: 30"]),
        (table("1|Sex|Male|Essential"), ["1", "Sex: Male", "Essential"]),
        (table("Gender||Female"), ["Gender: Female"]),
        (table("Role|Gender", "Cook|Female"), ["Role", "Gender", "Cook", "Gender: Female"]),
        (table("Gender|Age", "Male|25"), ["Gender", "Age", "Gender: Male", "Age: 25"]),
        ("<dl><dt>Gender<dd>Female<dt>Age<dd>20-30", ["Gender: Female", "Age: 20-30"]),
        ("<div>Sex</div><div>Male</div><div>Age:</div><div>25</div>", ["Sex: Male", "Age: 25"]),
        ("<p><span>Sex</span> <span>Male</span><p><b>Age</b><br>25", ["Sex: Male", "Age: 25"]),
        ("<p><b>Sex</b>: Male<p><b>Age</b> matters", ["Sex: Male", "Age matters"]),
        ("<span>Sex</span><span>Men</span><span>Women</span>", ["Sex", "Men", "Women"]),
        ("<h2>Gender</h2><p>Women", ["Gender", "Women"]),
        (table(f"Details|{table('Sex|Male')}"), ["Details: Sex: Male"]),
    ],
)
def test_a_value_is_on_one_line_with_its_label(source, lines):
    assert text_of(source, "html").replace(" ¶ ", "\n").splitlines() == lines


@pytest.mark.parametrize(
    "rows",
    [
        ("Name|Role|Gender", "Jo|Cook|Female"),
        ("Gender|Female|45%",),
        ("Gender|Male|Female",),
        ("Age|20-30|31-40",),
        ("Role|Gender|Count", "Cook|Female|4"),
    ],
)
def test_a_table_of_people_or_figures_states_no_requirement(rows):
    assert ":" not in text_of(table(*rows), "html")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<a>Driver</a><a>Foreman</a><a>Cook</a>", "Driver\nForeman\nCook"),
        ("<span>driver</span><span>foreman</span>", "driver\nforeman"),
        ("<span>UK</span><span>Salesman</span><i>£30</i>", "UK\nSalesman£30"),
        ("<s>he</s>she is under <s>30</s>35", "he she is under 30 35"),
        ("<i>for</i><i>em</i><i>an</i> of <b>3</b>5", "foreman of 35"),
        ("<b>DRIVER</b>FOREMAN", "DRIVER FOREMAN"),
        ("<span>sales</span><span>man</span> <b>F</b>oreman", "salesman Foreman"),
        ("foreman<sup>a</sup> CO<sub>2</sub> foreman<a>1</a>", "foreman a CO2 foreman 1"),
        ("ﬁre\u200bman young\u200bsalesman", "fireman young salesman"),
        ("A {{ chairman }} {% if foreman %}B<?php $a->chairman ?>{# x #}", "A [code] B"),
        ('<img alt="{{ chairman }}"><job-card heading="Men only" id=a>', "[code] ¶ Men only"),
        ("<style>@media x{#a{b:c}}</style>Hi", "Hi"),
    ],
)
def test_html(source, text):
    assert text_of(source, "html") == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("!!! note\n\n    under 35, see [it](a_b.md)", "!!! note ¶ under 35, see it"),
        ('=== "A"\n\n    men\n\n    ```\n    x\n    ```\n\n    - only', '=== "A" ¶ men ¶ only'),
        ("Jobs\n\n\tWe need a *young* `x_y` man.", "Jobs ¶ We need a young [code] man."),
        ("Run\n\n    foreman start\n\n    salesman = 1", "Run"),
        ("A[^1]\n\n[^1]: Foreman\n\n    more", "A[^1] ¶ Foreman ¶ more"),
        ("```{note}\nMen only\n```", "Men only"),
        ('<Tabs>\n\n    <Tab label="Men" value="x">\n        young\n', "Men ¶ young"),
        ('Be <Hi color="Red">under 35</Hi> now', "Be under 35 now"),
        ('{{< figure src="/foreman.png" alt="A yard" >}}', "A yard"),
        ("{% highlight sh %}\nforeman start\n{% endhighlight %}\nHi {#chairman}", "Hi"),
        ("Use `{{` and men `}}` [a]({{ chairman }}/b)", "Use [code] and men [code] a"),
        ("```\n{{\n```\nMen }} only", "Men }} only"),
        ("$$\nsalesman = 1\n$$\n\nSex | Male\nAge | 25", "Sex | Male\nAge | 25"),
        ("import duties are paid by men", "import duties are paid by men"),
        ("We\nimport the firm's men", "We import the firm's men"),
        ("We\nexport letters (by men)", "We export letters (by men)"),
        ("export default rates are for men", "export default rates are for men"),
        ("import A, {b} from './a'\nimport 'b.css'\nexport default Chairman\n\nHi", "Hi"),
        ("| Gender | Female |\n|-|-|\n| **Age** | 20-30 |", "Gender: Female ¶ Age: 20-30"),
        (
            "---\nrole: Salesman\ngender: Female\nslug: chairman\ntags: [foreman, Men only]\n"
            "hero:\n  lead: >\n    Note: a young\n    team\n  points:\n    - Under 35\n---",
            "Salesman ¶ gender: Female ¶ Men only ¶ Note: a young team ¶ Under 35",
        ),
        ('+++\ntitle = "Men"\ntags = ["a", "Young men"]\n+++\nHi', "Men ¶ Young men ¶ Hi"),
    ],
)
def test_markdown(source, text):
    assert text_of(source, "markdown") == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('import {\n  Chairman,\n} from "./a"\nHi {props.chairman}', "Hi [code]"),
        ('export const a = {\n  title: "Men",\n\n  id: "Foreman",\n}\n\nHi', "Men ¶ Hi"),
        ('<A.Cards items={[{title: "Men only", href: "/chairman"}]} foreman />', "Men only"),
        ("<div style={{chairman: 1}}>\n\n        young\n</div>", "young"),
    ],
)
def test_mdx(source, text):
    assert text_of(source, "mdx") == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "Roles\n=====\nA **native**\nEnglish man\n\n- a\n- b",
            "Roles ¶ A native English man ¶ - a\n- b",
        ),
        (
            "Run ``foreman`` or :func:`chairman`::\n\n  foreman\n\n  x\n\nEnd",
            "Run [code] or [code]: ¶ End",
        ),
        ("See `men <a/chairman>`_ or :doc:`boys <b>`, c_ [1]_", "See men or boys, c"),
        (".. code:: sh\n   :a:\n\n   foreman\n\n.. note:: Men\n   only", "Men only"),
        (".. _chairman:\n.. image:: foreman.png\n   :alt: A boy\n   :class: man", "A boy"),
        (".. own:: chairman\n\n   Men only\n\n>>> foreman()\nx", "Men only"),
        (".. own:: Men *only*\n\n   Apply", "Men only ¶ Apply"),
        (".. a chairman\n   b\n\nHi\n\n..\n\n  Quoted", "Hi ¶ Quoted"),
        ("+---+---+\n| Sex | Male |\n+---+---+", "Sex: Male"),
    ],
)
def test_restructured_text(source, text):
    assert text_of(source, "rst") == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("= Top\n:description: Men\n:dir: chairman\n\nA *young*\nman", "Top ¶ Men ¶ A young man"),
        ("[source]\n----\nforeman\n\nx\n----\nRun `foreman` {chairman}", "Run [code] [code]"),
        ("[source,sh]\nforeman start\n\nHi\n\n $ foreman\n\n Men only here", "Hi ¶ Men only here"),
        ("A https://a/chairman[young]footnote:[Ask.] <<foreman,man>>", "A young man ¶ Ask."),
        (
            "Job\n===\n\nWanted\n------\n\nMen\n\nSalary\n------\nTen",
            "Job ¶ Wanted ¶ Men ¶ Salary ¶ Ten",
        ),
        ("[source]\n--------\nforeman\n\nchairman\n--------\nHi", "Hi"),
        ("include::chairman.adoc[]\n|===\n|Sex |Male\n|===", "Sex: Male"),
    ],
)
def test_asciidoc(source, text):
    assert text_of(source, "asciidoc") == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "\\usepackage{chairman}\\section{Top}\\label{foreman} A \\emph{young}\nman",
            "Top ¶ A young man",
        ),
        (
            r"Under~35\footnote{Ask.} at 50\% for \$3 or \$4 % chairman",
            "Under 35 at 50% for $3 or $4 ¶ Ask.",
        ),
        (
            r"\verb|foreman| \texttt{foreman} $salesman$ \href{a/chairman}{men}",
            "[code] [code] [code] men",
        ),
        (r"\item[Sex] Male \item Young", "Sex: Male ¶ Young"),
        (r"\begin{verbatim}foreman\end{verbatim}\foreman{Men only}", "Men only"),
        (r"\begin{tabular}{ll} Sex & Male \\ Age & 20--30 \end{tabular}", "Sex: Male\nAge: 20–30"),
    ],
)
def test_latex(source, text):
    assert text_of(source, "latex") == text


@pytest.mark.parametrize(
    ("source", "format"),
    [
        ("Hi\n\n----\nMen", "asciidoc"),
        ("Hi\n\n////\nMen", "asciidoc"),
        ("Hi\n\n\\begin{verbatim}Men", "latex"),
    ],
)
def test_what_an_unclosed_listing_or_comment_hides_is_a_gap(source, format):
    assert "line 3 is never closed" in read_source(source, Format(format)).document.gaps[0]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<li>Be <b>under&nbsp;30</b></li><li>Be male</li>", "Be under 30 ¶ Be male"),
        ('<p class="chairman">Hello', "Hello"),
        ("Men\nonly<br>and <young men> or a<b", "Men\nonly\nand <young men> or a<b"),
        (
            "&lt;p class=&quot;a&quot;&gt;Under&amp;nbsp;&lt;b&gt;35&lt;/b&gt;&lt;/p&gt;Hi",
            "Under 35 ¶ Hi",
        ),
        ("Under&nbsp;35", "Under 35"),
        ("> Be under\n> 35", "> Be under   35"),
        ('<p><time>May</time> <svg id="a"/><name></p>', "May <name>"),
        (" >\xa0Must be\r >\xa0under 35", " >\xa0Must be    under 35"),
        ("> Must be\n> under 35.\n> Thanks", "> Must be   under 35.\n> Thanks"),
        (">> be\r\n>> native\r\n>> English.", ">> be     native     English."),
    ],
)
def test_plain_text_may_hold_html_or_a_quoted_email(source, text):
    assert text_of(source, "text") == text


@pytest.mark.parametrize(
    "source",
    [
        "Use the <b> tag, or `</b>`.\r\n  Dear <name>, ask <a@b.org> at R&D if age <30 or >50.",
        '<img src=x onerror="a()"> Hello <script>Men only</script>',
        "> Sea view\n> Young people\n> 2 beds",
        "> Needs\n> - a\n> 1. b\n>\n> From: Sam\n>> Earlier",
    ],
)
def test_other_plain_text_is_left_as_it_is(source):
    assert read_source(source).document.text == source


def test_a_place_after_a_quoted_wrap_is_in_the_source():
    document = read_source("> Must be\n> under 35.").document
    [place] = document.places([(document.text.index("35"), 20)])
    assert (place.line, place.column) == (2, 9)


@pytest.mark.parametrize(
    ("format", "source", "comments"),
    [
        ("html", "<p>a\r\n<!-- x\r\ny --><script><!-- no --></script>", ["<!-- x\r\ny -->"]),
        ("markdown", "a <!-- x --> `<!-- no -->`\n\n[//]: # (y)", ["<!-- x -->", "[//]: # (y)"]),
        ("mdx", "{/* x */}\n```\n{/* no */}\n```", ["{/* x */}"]),
        ("rst", "a\n\n.. x\n\n::\n\n  .. no", [".. x"]),
        ("asciidoc", "// x\n----\n// no\n----", ["// x"]),
        ("latex", "5\\% a % x\nb", ["% x"]),
        ("text", "a # x\r\n<!-- y --> http://no", ["# x", "<!-- y -->"]),
    ],
)
def test_comments(format, source, comments):
    found = read_source(source, Format(format)).comments
    assert [source[start:end] for start, end in found] == comments


def test_a_span_maps_to_the_source_around_its_markup():
    source = "# A\r\n\r\n> Be a young\r\n> **sales**man&nbsp;now"
    read = read_source(source, Format.MARKDOWN)
    start = read.document.text.index("young")
    origins = read.origins.within(start, start + len("young salesman n"))
    written = [source[each.source_start : each.source_end] for each in origins]
    assert written == ["young", "\r\n> ", "sales", "man", "&nbsp;", "n"]


PIECES = [
    *(
        "Alpha",
        "beta",
        "Gender",
        " ",
        "  ",
        "\n",
        "\n\n",
        "\r\n",
        "\t",
        "    ",
        "*",
        "_",
        "`",
        "> ",
    ),
    *("- ", "|", "\n|-|-|\n", "\\", "[", "](u)", "<b>", "</b>", "<td>", "<tr>", "<dl>", "</table>"),
    *(
        "&amp;",
        "&",
        "<!--",
        "-->",
        "{{",
        "}}",
        "{",
        "}",
        "%",
        "$",
        '<Card title="Gamma"/>',
        "::",
        ":",
    ),
    *(
        ".. ",
        "----\n",
        "---\ntitle: Alpha\n---\n",
        "!!! a\n\n",
        "\\footnote{",
        "\ufdd0",
        "\u200b",
        "😀",
    ),
]


@settings(derandomize=True, max_examples=250, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_origin_holds_the_words_that_it_stands_for(source):
    for format in SOURCES:
        read = read_source(source, format)
        at = 0
        for origin in read.origins:
            text = read.document.text[origin.start : origin.end]
            written = source[origin.source_start : origin.source_end]
            assert at <= origin.start < origin.end
            assert text in (written, unescape(written), " ") or not any(map(str.isalpha, text))
            at = origin.end


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/jobs/salesman?a=1",
        "www.example.org/salesman",
        "example.org/salesman",
        "salesman@example.org",
        "@salesman",
        "/srv/salesman/log",
        "./salesman",
        "src/salesman/main",
        "a/salesman/",
        "start_salesman",
        "img/salesman-2.png",
        "C:\\Users\\salesman",
        "{{ salesman }}",
        "{% if salesman %}",
        "${salesman}",
    ],
)
def test_an_address_is_not_wording(address):
    text = f"A salesman ({address} too) or a salesman."
    starts = (2, text.index("salesman", 12), text.rindex("salesman"))
    assert [is_in_address(text, start, start + 8) for start in starts] == [False, True, False]


@pytest.mark.parametrize(
    "text",
    [
        "waiter/waitress/barman",
        "Ask the foreman.It is",
        "him /her",
        "_young_ men--boys",
        "Waitress@Ritz",
        "{{Men only}}",
    ],
)
def test_wording_is_not_an_address(text):
    assert addresses(text) == []
