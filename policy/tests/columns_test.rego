package bridle.columns_test

import data.bridle.fixtures as f

seen(tag_rules) := f.decide([f.everything], f.but({"tag_rules": tag_rules}), {}).columns

broken(treatment, uses) := f.decide([f.everything], f.but({"tag_rules": {"*": treatment}}), uses).violations

test_only_untagged_columns_are_visible_without_rules if {
	seen({}) == {"id": "allow", "email": "deny", "health": "deny"}
}

test_each_tag_needs_a_rule if {
	seen({"PII.Direct": "allow"}) == {"id": "allow", "email": "allow", "health": "deny"}
}

test_the_strictest_tag_wins if {
	seen({"PII.Direct": "mask:partial", "PII.Sensitive": "mask:hash"}).health == "mask:hash"
}

test_the_strictest_matching_rule_wins if {
	seen({"*": "allow", "PII.Direct": "mask:partial"}).email == "mask:partial"
	seen({"PII.*": "deny", "PII.Direct": "allow"}).email == "deny"
}

test_a_tag_rule_holds_in_any_case if seen({"*": "allow", "pii.direct": "deny"}).email == "deny"

test_an_unknown_treatment_denies if seen({"*": "allow", "PII.Direct": "blur"}).email == "deny"

test_the_pair_gets_the_stricter_treatment if {
	order := ["allow", "mask:partial", "mask:hash", "deny"]
	every i, first in order {
		every j, second in order {
			decision := f.decide([f.but({"tag_rules": {"*": first}})], f.but({"tag_rules": {"*": second}}), {})
			decision.columns.email == order[max({i, j})]
		}
	}
}

test_a_column_that_the_catalog_lacks_is_denied if {
	broken("allow", {"columns": ["ghost"]}) == ["column_denied:ghost"]
}

test_a_denied_column_has_no_use[use] if {
	some use in ["columns", "key_columns", "predicate_columns"]
	broken("deny", {use: ["email", "id"]}) == ["column_denied:email"]
}

test_a_masked_column_is_shown_but_never_tested[mask] if {
	some mask in ["mask:partial", "mask:hash"]
	broken(mask, {"columns": ["email"]}) == []
	broken(mask, {"predicate_columns": ["email"]}) == ["masked_column_in_predicate:email"]
}

test_only_a_hash_may_be_a_key if {
	broken("mask:hash", {"key_columns": ["email"]}) == []
	broken("mask:partial", {"key_columns": ["email"]}) == ["masked_column_in_predicate:email"]
}

test_a_purpose_selects_other_tag_rules if {
	agent := f.but({"purposes": {"billing": {"tag_rules": {"PII.Direct": "mask:hash"}}}})
	f.decide([f.everything], agent, {"purpose": "billing"}).columns == {"id": "allow", "email": "mask:hash", "health": "deny"}
	f.decide([f.everything], agent, {"purpose": "other"}).columns.email == "allow"
	f.decide([f.everything], agent, {}).columns.email == "allow"
}

test_an_agents_purpose_never_widens_its_user if {
	agent := f.but({"purposes": {"billing": {"tag_rules": {"*": "allow"}}}})
	f.decide([f.but({"tag_rules": {}})], agent, {"purpose": "billing"}).columns.email == "deny"
}
