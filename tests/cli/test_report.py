import collections
import csv
import math
import re

import pytest


def rows(report, name):
    with open(report / name, encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_claims_are_proved_checked_or_refuted(report):
    claims = rows(report, "claims.csv")
    assert {claim["status"] for claim in claims} == {"proved", "checked", "refuted"}
    for claim in claims:
        assert (claim["verdict"] == "false") == (claim["status"] == "refuted")
        assert int(claim["cases"]) > 0
        assert claim["title"]
        assert claim["method"] or claim["status"] != "proved"
    [nullity] = [claim for claim in claims if claim["claim"].startswith("nullity")]
    assert nullity["status"] == "checked"
    barker = [claim["status"] for claim in claims if "Colin Barker" in claim["credit"]]
    assert barker == ["proved"] * 8


def test_each_source_leads_with_what_is_false_and_its_correction(report, root):
    claims = rows(report, "claims.csv")
    order = ["distances", "graphs", "walks", "conjectures", "examples"]
    assert [claim["source"] for claim in claims] == sorted(
        (claim["source"] for claim in claims), key=order.index)
    for source, false in zip(order, [2, 3, 0, 2, 2]):
        own = [claim for claim in claims if claim["source"] == source]
        assert [claim["status"] for claim in own[:2 * false]] == ["refuted", "proved"] * false
        assert [claim["corrected"] for claim in own if claim["status"] == "refuted"] == [
            claim["claim"] for claim in own[1:2 * false:2]]
    assert {claim["source"] for claim in claims if "no exception" in claim["title"]} == {"examples"}
    assert {claim["topic"] for claim in claims} == {
        path.stem for path in (root / "data/embedded/claims").iterdir()}


def test_the_summary_opens_with_the_popular_mistakes(report):
    lines = (report.parent / "summary.txt").read_text().splitlines()
    screen = " ".join(" ".join(lines[:24]).split())
    for words in ["x=3, y=1 the graph gives 2, not 4", "m=1, n=2 the graph gives 0, not -2",
                  "Proved: edges(m,n) = (2*m - 3)*(2*n - 3) - 1 for m >= 2", "2x10"]:
        assert words in screen
    assert [line.split(" (")[0] for line in lines[1:-1] if line[:1].isupper()] == [
        "The distance formula", "The graph art: edges and degrees", "The trapped knight",
        "OEIS conjectures", "Our own examples"]


def test_every_figure_of_a329519(report):
    figures = {row["figure"]: int(row["value"]) for row in rows(report, "A329519.csv")}
    assert figures == {
        "steps": 3935788, "last_square": 3352743, "terms_shared_with_A316667": 332,
        "next_term": 393, "next_term_of_A316667": 193, "lowest_unvisited": 193, "crowded": 38812,
        "crowded_by_7": 21897, "crowded_by_8": 16915, "forced": 14, "forced_by_7": 13,
        "forced_by_8": 1, "first_forced_move": 380990, "first_forced_from": 295910,
        "last_forced_move": 3935788, "steps_taking_lowest": 380990}
    for path in (report.parent / "summary.txt", report / "index.html"):
        text = " ".join(re.sub("<[a-z/][^>]*>", " ", path.read_text()).split())
        assert set(figures.values()) <= {int(digits) for digits in re.findall(r"\d+", text)}
        assert "1, 10, 3, 6, 9, 4, 7, 2, 5, 8, 11, 14, 29, 32, 15, 12, 27, 24, 45, 20" in text
        assert "the fourteenth is the last move" in text


def test_the_claims_file_can_be_checked_again(knight, report):
    def verdicts(claims):
        return [[row[name] for name in ("claim", "verdict", "cases", "failures")] for row in claims]

    again = knight("check", "--file", report / "claims.csv", code=1).rows
    assert verdicts(again) == verdicts(rows(report, "claims.csv"))


def test_the_edge_formula_fails_on_strips_only(report):
    wrong = {(int(row["m"]), int(row["n"])) for row in rows(report, "edges.csv")
             if row["agrees"] == "false"}
    assert wrong == {(1, n) for n in range(2, 21)} | {(m, 1) for m in range(2, 21)}


def test_the_literal_distance_formula_fails_on_58_squares_of_an_octant(report):
    squares = [{name: int(cell) for name, cell in row.items()}
               for row in rows(report, "distances.csv")]
    assert all(square["distance"] == square["closed_form"] for square in squares)
    excess = [square["literal_formula"] - square["distance"] for square in squares
              if 0 <= square["y"] <= square["x"]]
    assert collections.Counter(excess) == {0: 61 * 62 // 2 - 58, 2: 58}


def test_spectra_have_the_second_moment_of_their_edges(report):
    edges = {(row["m"], row["n"]): int(row["edges"]) for row in rows(report, "edges.csv")}
    moments = collections.defaultdict(list)
    for row in rows(report, "spectra.csv"):
        moments[row["m"], row["n"]] += [float(row["eigenvalue"]) ** 2] * int(row["multiplicity"])
    assert ("12", "12") in moments
    for (m, n), squares in moments.items():
        assert len(squares) == int(m) * int(n)
        assert math.fsum(squares) == pytest.approx(2 * edges[m, n], rel=1e-10)


def test_walks_and_degrees(report):
    assert [int(row["steps"]) for row in rows(report, "walks.csv")] == [
        1151, 225, 1866, 513316, 11171, 3935788, 23014, 2015]
    assert (report / "degree_matrices/3x3.csv").read_text() == "2,2,2\n2,0,2\n2,2,2\n"


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_the_run_or_the_threads(knight, report, tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    assert knight("report", "--threads", 1).out == (report.parent / "summary.txt").read_text()
    assert contents(tmp_path / "report") == contents(report)


def test_a_folder_that_cannot_be_made_is_refused(knight, tmp_path):
    (tmp_path / "file").touch()
    knight.refuses("report", "--out", "file/report", saying="file/report")
