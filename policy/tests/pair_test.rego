package bridle.pair_test

import data.bridle.fixtures as f

test_the_whole_decision if {
	support := f.but({"row_filters": [f.where(f.table("customers"), "country", ["BE", "FR"])], "max_rows": 200})
	agent := f.but({"tag_rules": {"PII.Direct": "mask:partial"}, "max_rows": 20})
	f.decide([support], agent, {"columns": ["id", "email"]}) == {
		"allow": true,
		"violations": [],
		"columns": {"id": "allow", "email": "mask:partial", "health": "deny"},
		"row_filters": [{"table": "customers", "column": "country", "op": "in", "values": ["BE", "FR"]}],
		"max_rows": 20,
		"min_group_size": 1,
	}
}

test_a_tool_is_asked_about_without_a_table if {
	asked := {"user": "u", "agent": "a", "tool": "aggregate", "action": "read"}
	f.decide_exactly([{"tools": ["aggregate"]}], {"tools": ["agg*"]}, asked) == {
		"allow": true,
		"violations": [],
		"columns": {},
		"row_filters": [],
		"max_rows": 500,
		"min_group_size": 1,
	}
}

test_a_user_never_widens_an_agent if {
	f.decide([f.everything], f.but({"tools": ["aggregate"]}), {}).violations == ["tool_denied_for_agent:query_rows"]
}

test_an_agent_never_widens_a_user if {
	f.decide([f.but({"tools": []})], f.everything, {}).violations == ["tool_denied_for_user:query_rows"]
}

test_nothing_is_granted_by_omission_and_every_broken_rule_is_named if {
	decision := f.decide([{}], {}, {"columns": ["id"]})
	decision.allow == false
	decision.violations == [
		"column_denied:id",
		"table_denied_for_agent:customers",
		"table_denied_for_user:customers",
		"tool_denied_for_agent:query_rows",
		"tool_denied_for_user:query_rows",
	]
}

test_strangers_get_nothing if {
	"tool_denied_for_user:query_rows" in f.decide([f.everything], f.everything, {"user": "other"}).violations
	"tool_denied_for_agent:query_rows" in f.decide([f.everything], f.everything, {"agent": "other"}).violations
}

test_both_sets_of_row_filters_hold if {
	role := f.but({"row_filters": [f.where(f.table("customers"), "country", ["BE"])]})
	agent := f.but({"row_filters": [f.where(f.table("*"), "tier", ["gold"]), f.where(f.table("orders"), "id", ["1"])]})
	[filter.column | some filter in f.decide([role], agent, {}).row_filters] == ["country", "tier"]
}

test_the_smaller_row_cap_and_the_larger_floor_win if {
	decision := f.decide([f.but({"max_rows": 10, "min_group_size": 3})], f.but({"max_rows": 20, "min_group_size": 5}), {})
	[decision.max_rows, decision.min_group_size] == [10, 5]
}

test_the_default_row_cap_is_for_whoever_sets_none if {
	f.decide([f.but({"max_rows": 900})], f.everything, {}).max_rows == 500
	f.decide([f.but({"max_rows": 900})], f.but({"max_rows": 800}), {}).max_rows == 800
}

test_a_malformed_question_has_no_decision[name] if {
	some name, changes in {
		"user": {"user": 7},
		"action": {"action": "drop"},
		"table": {"table": 7},
		"source": {"source": null},
		"columns": {"columns": "email"},
		"predicate": {"predicate_columns": [7]},
		"name": {"catalog": {"name": 7}},
		"flag": {"catalog": {"credential_store": "no"}},
		"namesake": {"catalog": {"namesakes": [{"name": "x"}]}},
		"tags": {"catalog": {"tags": {"email": "PII.Direct"}}},
	}
	not f.decide([f.everything], f.everything, changes)
}

test_a_source_alone_is_known_only_to_a_pair_with_a_rule_for_it if {
	asked := {"user": "u", "agent": "a", "tool": "query_rows", "action": "read", "source": "crm"}
	f.decide_exactly([f.everything], f.everything, asked).allow
	agent := f.but({"tables": [{"source": "shop", "table": "*"}]})
	f.decide_exactly([f.everything], agent, asked).violations == ["source_denied:crm"]
}
