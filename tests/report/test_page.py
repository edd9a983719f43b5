"""report.html in a real browser."""

from dataclasses import replace

import pytest

from onshell.report import browser, write_report
from onshell.runs import Reply
from tests.report.folders import FAILED, diagram, passing, problem, scored, write_run

MARKUP = (
    "</script><script>window.ran = 1</script><!--<script><img src=x onerror='window.ran = 1'>"
    "</title></style>\"'><b id=made>&amp; {{ 7 * 7 }} \u2028"
)
LATEX = [
    r"\href{javascript:window.ran=1}{x}",
    r"\mmlToken{mi}[href='javascript:window.ran=1']{x}",
    r"\style{position:fixed}{x}",
    r"\unicode[a;position:fixed]{65}",
    r"\require{html}",
    r"\def\a{\a\a}\a",
    r"\DeclareMathOperator{\sin}{cos}",
    r"\frac{1}{",
]


def listed(page):
    return page.locator("#list b").all_inner_texts()


@pytest.fixture
def diagrams(tmp_path):
    tasks = [
        (diagram(1, "B1", "A1"), passing("11111")),
        (diagram(2, "B1", "A2"), passing("11100", ["counting"])),
        (diagram(3, "B6", "A2"), passing("10000")),
        (diagram(4, "B6", "A2"), replace(passing("00000"), status="no_answer", checks=())),
        (diagram(5, "B6", "A1"), FAILED),
    ]
    return write_run(tmp_path / "run", tasks)


def test_filters_by_tag_status_checkpoint_and_words(visit, diagrams):
    page = visit(diagrams)
    for wanted, ids in [
        ({"tag:sector": "B6"}, ["d3", "d4", "d5"]),
        ({"status": "failed"}, ["d5"]),
        ({"CP3": "not passed"}, ["d3", "d4"]),
        ({"CP3": "pass", "CP4": "wrong"}, ["d2"]),
        ({"status": "correct", "tag:sector": "B6"}, []),
    ]:
        for name, value in wanted.items():
            page.select_option(f"select[name='{name}']", value)
        assert listed(page) == ids
        page.click("#clear")
    page.fill("#search", "ANSWERED 500")
    assert listed(page) == ["d5"]
    page.click("#clear")
    page.click(".counts button:enabled")
    assert listed(page) == ["d5"]


def test_the_charts_lead_to_samples_with_picture_reasons_and_reference(visit, diagrams):
    page = visit(diagrams)
    assert page.locator(".tile.chief").inner_text().split("\n\n")[1] == "45.0"
    assert "blind (baseline)\n20.0" in page.locator(".tile.chief").inner_text()
    page.locator(".heat button[title^='B6 A2']").first.click()
    assert listed(page) == ["d3", "d4"]
    page.click("#failure-modes button:enabled")
    assert listed(page) == ["d2"]
    assert "why cp4" in page.inner_text("#detail .checks")
    assert page.locator("#detail img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 1
    page.locator("#detail h4", has_text="Reference").scroll_into_view_if_needed()
    page.wait_for_selector("#detail .typeset[aria-label*='slashed'] svg")


def test_fits_a_phone_and_follows_the_dark_theme(visit, diagrams):
    page = visit(diagrams)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light


def test_markup_stays_text_wherever_it_comes_from(visit, tmp_path):
    task = replace(problem(MARKUP, MARKUP, MARKUP, MARKUP), solution=MARKUP)
    sample = (Reply(MARKUP, MARKUP), scored(0, MARKUP, reason=MARKUP), {"mistake": "semantic"})
    page = visit(write_run(tmp_path / "run", [(task, sample, Reply(error=MARKUP))], MARKUP, note=MARKUP))
    page.click("#spread button")
    for folded in page.locator("#detail summary").all():
        folded.click()
    assert page.text_content("h1") == page.text_content("#detail .reason") == MARKUP
    assert len(listed(page)) == 2
    page.click("#detail .top button")
    assert page.locator("#detail .source").all_text_contents() == [MARKUP] * 4
    assert page.locator("img, #made").count() == 0
    assert page.evaluate("window.ran") is None


def test_latex_is_typeset_but_makes_no_link_style_or_macro(visit, tmp_path):
    reply = " ".join(f"${tex}$" for tex in [*LATEX, r"\text{<b id=made>}", r"\sin x"])
    page = visit(write_run(tmp_path / "run", [(problem(1), (Reply(reply), scored(0)))]))
    page.wait_for_selector(r"#detail .typeset[aria-label='\\sin x'] svg")
    assert page.locator("#detail .formula:not(.typeset)").all_text_contents() == LATEX
    assert page.locator("#detail a, #made").count() == 0
    assert page.locator("#detail .typeset[aria-label='m'] svg").count() == 1


def test_a_large_run_builds_only_what_is_in_view(visit, tmp_path):
    long = (Reply("So $x^2$.\n" * 3000), scored(0))
    tasks = [(problem(0), long), *((problem(n), scored(100)) for n in range(1, 250))]
    page = visit(write_run(tmp_path / "run", tasks))
    page.wait_for_selector("#detail .typeset[aria-label='x^2']")
    assert page.locator(".typeset").count() < 100
    assert len(listed(page)) == 100
    page.click("#more")
    page.locator("#list li button").nth(150).press("ArrowDown")
    assert page.inner_text("#detail h3") == "151"
    page.click("#detail summary")
    assert page.inner_text("#detail details .source") == problem(151).prompt
    page.fill("#search", "15")
    assert listed(page) == ["15"]


def test_past_the_pages_room_text_keeps_its_ends_and_pictures_are_linked(tmp_path, monkeypatch):
    monkeypatch.setattr(browser, "TEXT_ROOM", 400)
    monkeypatch.setattr(browser, "PICTURE_ROOM", 1)
    sample = (Reply("first " + "middle " * 1000 + "last \ud800"), passing("11111"))
    run = write_run(tmp_path / "run", [(diagram(1), sample), (diagram(2), sample)])
    write_report(run)
    page = (run.path / "report.html").read_text(encoding="utf-8")
    assert page.count("characters are left out of this page") == 2
    assert '"first middle' in page and r'middle last \ud800"' in page
    assert page.count('"picture":"data:image/png') == page.count('"picture":"pictures/') == 1
