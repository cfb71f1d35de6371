package bridle.names_test

import data.bridle.fixtures as f

granted(pattern, catalog) := f.decide([rights], rights, {"catalog": catalog}).allow if {
	rights := f.but({"tables": [pattern]})
}

filtered(pattern, catalog) := count(decision.row_filters) == 1 if {
	decision := f.decide([f.but({"row_filters": [f.where(pattern, "id", ["1"])]})], f.everything, {"catalog": catalog})
}

archived := {"schema": "archive", "on_search_path": false}

twin(schema, name, other) := {
	"schema": schema,
	"name": name,
	"on_search_path": false,
	"schema_has_namesake": true,
	"namesakes": [other],
}

upper_item := twin("Sales", "Item", {"schema": "sales", "name": "item", "served": true})

lower_item := twin("sales", "item", {"schema": "Sales", "name": "Item", "served": true})

test_every_spelling_grants_and_filters[pattern] if {
	some pattern in [
		{"table": "customers"},
		{"table": "CUSTOMERS"},
		{"schema": "Public", "table": "customers"},
		{"source": "SHOP", "table": "customers"},
		{"source": "shop", "schema": "public", "table": "customers"},
		{"schema": "public", "table": "*"},
		{"table": "*"},
		{"table": "cust*"},
		{"table": "*ers"},
		{"table": "*tom*"},
		{"table": "c*t*s"},
		{"table": "customers*"},
	]
	granted(pattern, {})
	filtered(pattern, {})
}

test_other_names_do_neither[pattern] if {
	some pattern in [
		{"table": "customer"},
		{"table": "customer?"},
		{"table": "customers*s"},
		{"table": "cus*us*"},
		{"schema": "marts", "table": "*"},
		{"source": "crm", "table": "customers"},
	]
	granted(pattern, {}) == false
	filtered(pattern, {}) == false
}

test_a_bare_name_grants_only_on_the_search_path if {
	granted({"table": "customers"}, archived) == false
	granted({"schema": "archive", "table": "customers"}, archived)
	granted({"table": "*"}, archived)
}

test_a_bare_name_filters_in_every_schema if filtered({"table": "customers"}, archived)

test_namesakes_stay_distinct if {
	pattern := {"schema": "sales", "table": "item"}
	[granted(pattern, lower_item), granted(pattern, upper_item)] == [true, false]
	[filtered(pattern, lower_item), filtered(pattern, upper_item)] == [true, false]
}

test_a_spelling_of_neither_namesake_grants_none_and_filters_both if {
	pattern := {"schema": "SALES", "table": "ITEM"}
	[granted(pattern, lower_item), granted(pattern, upper_item)] == [false, false]
	[filtered(pattern, lower_item), filtered(pattern, upper_item)] == [true, true]
}

test_a_vanished_namesake_passes_on_its_filter_but_not_its_grant if {
	renamed := twin("sales", "item", {"schema": "sales", "name": "Item", "served": false})
	pattern := {"schema": "sales", "table": "It*"}
	[granted(pattern, renamed), filtered(pattern, renamed)] == [false, true]
}

test_a_glob_keeps_to_its_own_schema if {
	granted({"schema": "sales", "table": "*"}, {"schema": "Sales", "schema_has_namesake": true}) == false
}

test_no_glob_covers_a_credential_store if {
	granted({"table": "*"}, {"credential_store": true}) == false
	granted({"schema": "*", "table": "customers"}, {"credential_store": true}) == false
	granted({"table": "customers"}, {"credential_store": true})
}

test_no_glob_covers_a_system_catalog if {
	granted({"table": "*"}, {"schema": "pg_catalog", "name": "pg_authid"}) == false
	granted({"table": "*"}, {"schema": "main", "name": "sqlite_schema"}) == false
}

test_a_glob_still_filters_a_credential_store if {
	role := {"tables": [f.table("customers")], "row_filters": [f.where(f.table("*"), "id", ["1"])]}
	count(f.decide([role], f.everything, {"catalog": {"credential_store": true}}).row_filters) == 1
}
