# The question that the gateway asks.
package bridle.request

well_formed if {
	input.action == "read"
	texts([input.user, input.agent, input.tool])
	table_described
}

names_table if object.get(input, "table", null) != null

names_source_alone if {
	not names_table
	is_string(input.source)
}

table_described if not names_table

table_described if {
	texts([input.source, input.table, input.catalog.schema, input.catalog.name])
	texts(input.columns)
	texts(input.key_columns)
	texts(input.predicate_columns)
	is_boolean(input.catalog.on_search_path)
	is_boolean(input.catalog.credential_store)
	is_boolean(input.catalog.schema_has_namesake)
	is_array(input.catalog.namesakes)
	every namesake in input.catalog.namesakes {
		texts([namesake.schema, namesake.name])
	}
	is_object(input.catalog.tags)
	every tags in input.catalog.tags {
		texts(tags)
	}
}

texts(values) if {
	is_array(values)
	every value in values {
		is_string(value)
	}
}

used_columns contains column if {
	some use in ["columns", "key_columns", "predicate_columns"]
	some column in input[use]
}

known_columns contains column if some column, _ in input.catalog.tags
