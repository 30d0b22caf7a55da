import base64
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

from neuro_assets.orchestration.refresh import refresh
from neuro_assets.reports.blocks import table_block
from neuro_assets.reports.formatting import spreadsheet_csv
from neuro_assets.reports.pages import _verdicts
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.small_workspace import add_cohort

HOSTILE = "=<img src=x onerror=alert(1)>$\\frac$"


def test_users_text_stays_text_in_pages_figures_and_downloads(small):
    add_cohort(small, "third", {HOSTILE: 3, "LUAD": 3})
    with (small / "catalog" / "cohorts" / "third.yaml").open("a") as spec:
        spec.write("title: <script>alert(1)</script>\n")
    assert refresh(Layout.at(small), workers=1).faults() == {}
    page = (small / "reports" / "cohorts" / "third.html").read_text()
    assert "&lt;script&gt;alert" in page
    assert "<script>alert" not in page and "<img src=x" not in page
    drawn = ElementTree.parse(small / "results" / "harmonized_expression" / "third" / "principal_components.svg")
    assert HOSTILE in [text.strip() for text in drawn.getroot().itertext()]
    tables = [base64.b64decode(data).decode() for data in re.findall(r'data:text/csv;base64,([^"]+)', page)]
    assert any(f"'{HOSTILE}" in table for table in tables)
    assert not any(re.search(r"(^|,)=", table, re.MULTILINE) for table in tables)


def test_numbers_in_a_download_stay_numbers():
    assert spreadsheet_csv(pd.DataFrame({"@a": ["-x", None], "b": [-1.5, 2]})) == b"'@a,b\n'-x,-1.5\n,2\n"


def test_every_demo_page_is_self_contained_and_says_what_it_is(demo):
    pages = sorted((demo / "reports").rglob("*.html"))
    assert {"index", "lung", "prostate", "mirna", "radiomics"} <= {page.stem for page in pages}
    for page in pages:
        html = page.read_text()
        assert "For research use only" in html and "rests on simulated data" in html, page.name
        assert str(demo) not in html
        for link in re.findall(r'(?:href|src)="(?!data:|#)([^"#]+)', html):
            assert (page.parent / link).is_file(), (page.name, link)


@pytest.mark.slow
def test_figures_and_their_tables_download_in_a_browser(demo, browser_page):
    errors = []
    browser_page.on("pageerror", lambda error: errors.append(error))
    for page in sorted((demo / "reports").rglob("*.html")):
        browser_page.goto(page.as_uri())
        assert browser_page.evaluate("[...document.images].every(image => image.naturalWidth > 0)"), page.name
    browser_page.goto((demo / "reports" / "lung.html").as_uri())
    for link, start in (("SVG", "<?xml"), ("Table (CSV)", "sample,")):
        with browser_page.expect_download() as download:
            browser_page.locator("figure").first.get_by_role("link", name=link).click()
        assert download.value.path().read_text().startswith(start)
    assert errors == []


def test_a_page_joins_an_intervals_limits_and_its_download_does_not():
    rows = pd.DataFrame({"metric": ["auc", "kept"], "ci_low": [0.5, None], "ci_high": [0.75, None]})
    block = table_block("metrics", "", rows)
    assert block.rows == (("AUC", "0.5 to 0.75"), ("kept", ""))
    assert base64.b64decode(block.csv.split(",")[1]).startswith(b"metric,ci_low,ci_high\nauc,")


def test_cohorts_that_share_patients_count_once_among_the_verdicts():
    cohorts = pd.DataFrame({"cohort": ["part", "whole", "other"], "overlaps": ["whole", None, ""]})
    claims = cohorts.assign(study="s", claim="c", n=[20, 60, 30], verdict=["inconclusive", "supported", "supported"])
    assert _verdicts(claims, cohorts) == {"supported": 2}
