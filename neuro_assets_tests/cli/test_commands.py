import pytest
from click.testing import CliRunner

from neuro_assets.cli.main import main
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.small_workspace import add_cohort


def call(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_sql_writes_csv_with_a_header_and_inert_text(small):
    sql = "SELECT count(*) AS n, '=1+1' AS text, 0.1::FLOAT AS value, -2 AS negative, NULL::FLOAT AS gap FROM samples"
    assert (
        call("sql", "--data", small, "--format", "csv", sql).stdout == "n,text,value,negative,gap\n38,'=1+1,0.1,-2,\n"
    )
    assert "expression" in call("sql", "--data", small, "SHOW TABLES").stdout


def test_status_says_what_is_stale_or_waiting_and_why(small):
    add_cohort(small, "first", seed="other")
    (small / "catalog" / "cohorts" / "second.tsv").unlink()
    lines = call("status", "--data", small).stdout.splitlines()
    assert "stale    raw[first]: Changed: files." in lines
    assert any(line.startswith("waiting  raw[second]") and "second.tsv" in line for line in lines)


def test_run_exits_with_the_cause_and_still_prints_the_report(small):
    (small / "catalog" / "cohorts" / "second.tsv").unlink()
    result = call("run", "--data", small, "--workers", 1)
    assert (result.exit_code, result.stdout.strip()) == (1, str(small / "reports" / "index.html"))
    assert "second.tsv does not exist" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sql", "FROM nothing"], "The tables are: "),
        (["sql", "SELEC"], "syntax error"),
        (["run", "--catalog", "nowhere"], "is not a catalog"),
        (["run", "--study", "liver"], "It has: lung"),
        (["demo"], "a workspace of another catalog"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(small, arguments, message):
    result = call(*arguments, "--data", small)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert Layout.at(small).catalog() == "./catalog"
