def test_rules_explains_a_word_in_each_game_that_has_it(hotlz, facts):
    terms = facts("rules pinned")["terms"]
    assert [(each["game"], each["rule"]) for each in terms] == [
        ("skirmish", "pinning"),
        ("massed", "suppression.effect"),
    ]
    assert "Roll 4 dice with 6 sides" in hotlz("rules 4d6").stdout


def test_a_word_that_is_also_a_rule_gives_both_under_the_house_rules(facts):
    found = facts("rules dock --rule dock.larger=3")
    assert found["name"] == "dock"
    assert "at least 3 classes" in found["terms"][0]["text"]
