"""The counting quantities as a user calls them."""
import itertools

import networkx as nx
import pytest

DOMINATING = "own = 1 or near(1) >= 1"
PEACEFUL = "own = 0 or near(1) = 0"


def value(knight, formula, *options):
    return knight("eval", formula, *options).out.strip()


def knight_graph(rows, columns):
    graph = nx.Graph()
    graph.add_nodes_from(itertools.product(range(rows), range(columns)))
    graph.add_edges_from((a, b) for a, b in itertools.combinations(graph, 2)
                         if abs((a[0] - b[0]) * (a[1] - b[1])) == 2)
    return graph


def subsets(items):
    items = list(items)
    return [set(each) for size in range(len(items) + 1)
            for each in itertools.combinations(items, size)]


def test_the_families_mean_what_networkx_means(knight):
    graph = knight_graph(3, 4)
    squares, edges = subsets(graph), subsets(graph.edges)
    dominating = [each for each in squares if nx.is_dominating_set(graph, each)]
    connected = [each for each in squares if each and nx.is_connected(graph.subgraph(each))]
    families = {
        "dominating_sets": dominating,
        "minimal_dominating_sets": [each for each in dominating if not any(
            nx.is_dominating_set(graph, each - {square}) for square in each)],
        "total_dominating_sets": [each for each in squares
                                  if all(each & set(graph[square]) for square in graph)],
        "connected_sets": connected,
        "connected_dominating_sets": [each for each in connected
                                      if nx.is_dominating_set(graph, each)],
        "maximal_independent_sets": list(nx.find_cliques(nx.complement(graph))),
        "maximal_matchings": [each for each in edges if nx.is_maximal_matching(graph, each)],
        "edge_covers": [each for each in edges if nx.is_edge_cover(graph, each)],
    }
    for name, sets in families.items():
        rows = knight("table", f"{name}(3,4)", f"{name}(3,4,k)", "--for", "k=0..15").rows
        assert [list(map(int, row.values())) for row in rows] == [
            [k, len(sets), sum(len(each) == k for each in sets)] for k in range(16)], name
    for name, family in [("total", "total_dominating_sets"),
                         ("independent", "maximal_independent_sets"),
                         ("connected", "connected_dominating_sets")]:
        least = min(map(len, families[family]))
        assert value(knight, f"{name}_domination_number(3,4)") == str(least)


@pytest.mark.parametrize("rule, family", [
    (DOMINATING, "dominating_sets"), (PEACEFUL, "independent_sets"),
    ("near(1) > 0", "total_dominating_sets"),
    ("own = if(near(1) = 0, 1, 0)", "maximal_independent_sets")])
def test_a_rule_that_restates_a_family_counts_the_same(knight, rule, family):
    for ours, theirs in [("", ""), (", 6", ",6")]:
        assert (value(knight, f"labellings(4,4,2, {rule}{ours})")
                == value(knight, f"{family}(4,4{theirs})", "--method", "reference"))


def test_such_a_rule_reaches_as_far_as_the_family(knight):
    assert value(knight, f"least_total(12,12,2, {DOMINATING})") == "24"
    assert value(knight, f"greatest_total(100,100,2, {PEACEFUL})") == "5000"
    assert value(knight, f"labellings(999,999,2, {PEACEFUL}, 3) - placements(999,999,3)") == "0"


def test_a_rule_that_differs_at_one_degree_is_not_taken_for_the_family(knight):
    rule = f"{DOMINATING} or near(0) = 4"
    expected = value(knight, f"least_total(4,4,2, {rule})", "--method", "reference")
    assert value(knight, f"least_total(4,4,2, {rule})") == expected
    assert (value(knight, f"labellings(4,4,2, {rule})")
            == value(knight, f"labellings(4,4,2, {rule})", "--method", "reference")
            != value(knight, "dominating_sets(4,4)"))


def test_a_rule_may_use_a_variable_of_the_range(knight):
    formula = "labellings(3,4,2, own = 0 or near(1) = j)"
    quick, plain = (knight("table", formula, "--for", "j=0..2", "--method", method).rows
                    for method in ("auto", "reference"))
    assert quick == plain and len({tuple(row.values())[1] for row in quick}) == 3


@pytest.mark.parametrize("formula, expected", [
    ("total_domination_number(3,3)", "undefined"),
    ("connected_domination_number(3,3)", "undefined"),
    ("connected_domination_number(1,1)", "1"), ("least_total(4,4,2, own = 2)", "undefined"),
    ("labellings(4,4,0, own = 0)", "0"), ("colourings(4,4,0)", "0"), ("connected_sets(4,4,0)", "0"),
    ("matchings(4,4,0)", "1"), ("matchings(4,4,10^18)", "0"), ("dominating_sets(4,4,10^18)", "0"),
    ("edge_covers(3,3)", "0"), ("chromatic_number(1,1)", "1"),
    ("colourings(1,2,10^18)", "1" + "0" * 36)])
def test_the_edges_of_the_definitions(knight, formula, expected):
    assert knight("eval", formula, code=None).out.strip() == expected


def test_no_closed_form_answers_for_a_count_up_to_symmetry(knight):
    # A square of side 2j has j(j+1)/2 kinds of square.
    assert value(knight, "placements(100,100,1) with up_to = symmetry") == "1275"
    assert value(knight, "matchings(2,60,1) with up_to = symmetry") == "29"


def test_a_few_members_are_listed_on_a_board_too_wide_for_the_engine(knight):
    graph = knight_graph(20, 20)
    edges = graph.number_of_edges()
    touching = sum(degree * (degree - 1) // 2 for _, degree in graph.degree)
    assert value(knight, "matchings(20,20,2)") == str(edges * (edges - 1) // 2 - touching)
    assert value(knight, "connected_sets(20,20,2)") == str(edges)


@pytest.mark.parametrize("formula, saying", [
    ("matchings(40,40)", "too large"), ("matchings(200,200)", "bits"),
    ("dominating_sets(1000,1000)", "50000 squares"), ("domination_number(30,30)", "256 squares"),
    ("labellings(8,8,40, own > near(0))", "fewer labels"),
    ("placements(1000,1000,100)", "13 pieces"),
    ("independent_sets(200,200) with piece = queen", "edges"),
    ("placements(40,40,40) with piece = queen", "too large")])
def test_work_past_a_limit_is_refused(knight, formula, saying):
    knight.refuses("eval", formula, saying=saying, timeout=30)
