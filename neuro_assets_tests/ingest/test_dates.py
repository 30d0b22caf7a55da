from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.errors import InputError
from neuro_assets.ingest.dates import date_order, holds_date, is_date, read_date, read_serial

FORMS = [
    "%Y-%m-%d",
    "%Y/%m/%d 00:00:00",
    "%Y-%m-%dT09:30:00Z",
    "%d.%m.%Y",
    "%d/%m/%y",
    "%d-%b-%y",
    "%B %d, %Y",
    "%d%b%Y",
    "%Y%m%d",
]


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)), st.sampled_from(FORMS))
def test_every_form_gives_the_day_back(day, form):
    assert read_date(day.strftime(form), "day-first") == day


@pytest.mark.parametrize("text", ["3+4", "TCGA-05-4244", "12.5", "2020", "T2 N0 M0", "2021-02-30"])
def test_other_text_is_no_date(text):
    assert not is_date(text)


def test_dates_within_text():
    assert all(map(holds_date, ["cisplatin from 2020-03-04", "seen 4.3.2020", "May 2020", "03/2020", "since 3/4/20"]))
    assert not any(map(holds_date, ["3.2019", "2019.5", "WHO 2019", "8140/3", "TCGA-05-2012-01", "PD-1/PD-L1", "4+3"]))


def test_a_spreadsheet_serial():
    assert (read_serial("43831"), read_serial("2020")) == (date(2020, 1, 1), None)


def test_one_date_can_prove_the_order():
    assert date_order(["01/02/2020", "02/13/2020"], "x") == "month-first"
    assert date_order(["01/02/2020", "13/02/2020", "2020-01-05"], "x") == "day-first"


@pytest.mark.parametrize(("texts", "words"), [(["01/02/2020"], "could be"), (["13/02/2020", "02/13/2020"], "mixes")])
def test_an_unproven_order_is_refused_without_quoting_a_date(texts, words):
    with pytest.raises(InputError, match=words) as refusal:
        date_order(texts, "x")
    assert "2020" not in str(refusal.value)
