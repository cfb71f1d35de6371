package bridle.roles_test

import data.bridle.fixtures as f

only(country, treatment) := f.but({
	"row_filters": [f.where(f.table("customers"), "country", [country])],
	"tag_rules": {"*": treatment},
})

decide(roles) := f.decide(roles, f.everything, {})

test_tools_and_tables_add_up if {
	decide([{"tools": ["query_rows"]}, {"tables": [f.table("customers")]}]).allow
}

test_row_filters_are_alternatives if {
	decide([only("BE", "allow"), only("FR", "allow")]).row_filters == [{"table": "customers", "any_of": [
		[f.where("customers", "country", ["BE"])],
		[f.where("customers", "country", ["FR"])],
	]}]
}

test_where_filters_differ_the_strictest_treatment_holds if {
	decide([only("BE", "allow"), only("FR", "mask:hash")]).columns.email == "mask:hash"
}

test_where_filters_agree_the_most_open_treatment_holds if {
	decision := decide([only("BE", "allow"), only("BE", "deny")])
	decision.columns.email == "allow"
	decision.row_filters == [f.where("customers", "country", ["BE"])]
}

test_an_unfiltered_role_sets_the_treatments[treatment] if {
	some treatment in ["allow", "deny"]
	decision := decide([only("BE", treatment), f.but({"tag_rules": {"*": "mask:partial"}})])
	decision.row_filters == []
	decision.columns.email == "mask:partial"
}

test_a_role_without_the_table_changes_nothing if {
	elsewhere := f.but({"tables": [f.table("orders")], "max_rows": 9000})
	decide([only("BE", "deny"), elsewhere]) == decide([only("BE", "deny")])
}

test_tags_are_not_pooled_between_roles if {
	roles := [f.but({"tag_rules": {"PII.Direct": "allow"}}), f.but({"tag_rules": {"PII.Sensitive": "allow"}})]
	decide(roles).columns.health == "deny"
}

test_a_role_under_a_higher_floor_lends_no_rows_or_columns if {
	decide([only("BE", "deny"), f.but({"min_group_size": 5})]) == decide([only("BE", "deny")])
}

test_the_largest_row_cap_holds if decide([f.but({"max_rows": 10}), f.but({"max_rows": 30})]).max_rows == 30

test_a_user_without_roles_gets_nothing if decide([]).allow == false
