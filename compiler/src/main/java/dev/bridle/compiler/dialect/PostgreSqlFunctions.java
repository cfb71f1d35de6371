package dev.bridle.compiler.dialect;

import static dev.bridle.compiler.dialect.Functions.COMMON;
import static dev.bridle.compiler.dialect.Functions.FIRST;
import static dev.bridle.compiler.dialect.Functions.TRUNCATED;
import static dev.bridle.compiler.dialect.Functions.WIDENED;
import static dev.bridle.compiler.dialect.Functions.yielding;
import static dev.bridle.compiler.schema.TypeKind.ARRAY;
import static dev.bridle.compiler.schema.TypeKind.BINARY;
import static dev.bridle.compiler.schema.TypeKind.BOOLEAN;
import static dev.bridle.compiler.schema.TypeKind.DATE;
import static dev.bridle.compiler.schema.TypeKind.DECIMAL;
import static dev.bridle.compiler.schema.TypeKind.FLOAT;
import static dev.bridle.compiler.schema.TypeKind.INTEGER;
import static dev.bridle.compiler.schema.TypeKind.INTERVAL;
import static dev.bridle.compiler.schema.TypeKind.JSON;
import static dev.bridle.compiler.schema.TypeKind.OTHER;
import static dev.bridle.compiler.schema.TypeKind.TEXT;
import static dev.bridle.compiler.schema.TypeKind.TIME;
import static dev.bridle.compiler.schema.TypeKind.TIMESTAMP;
import static dev.bridle.compiler.schema.TypeKind.TIMESTAMPTZ;
import static dev.bridle.compiler.schema.TypeKind.UNKNOWN;

import dev.bridle.compiler.dialect.Signature.Output;
import dev.bridle.compiler.dialect.Signature.Role;
import dev.bridle.compiler.dialect.Signature.Safety;
import dev.bridle.compiler.schema.TypeKind;

/** The PostgreSQL functions that a statement may call. */
final class PostgreSqlFunctions {
    private PostgreSqlFunctions() {}

    static Functions all() {
        Functions functions = new Functions("pg_catalog.")
                .standardWindows()
                .neverFailing(COMMON, "coalesce|greatest|least|nullif(any...)")
                .scalar(FIRST, "collate-as(any,any)")
                .neverFailing(yielding(INTEGER), "num_nulls|num_nonnulls(any...)")
                .scalar(yielding(UNKNOWN), "named-argument|allowed-operator(any,any) pg_typeof(any)")
                .scalar(yielding(INTEGER), "int2|int4|int8|crc32(any)")
                .scalar(yielding(FLOAT), "float4|float8|gamma|lgamma(any) random_normal(number?,number?)")
                .scalar(yielding(TypeKind.UUID), "gen_random_uuid()");
        numbers(functions);
        texts(functions);
        times(functions);
        documents(functions);
        collections(functions);
        aggregates(functions);
        return functions.equivalents("""
                year|month|day|quarter|week|hour|minute|second|dayofmonth|datepart: EXTRACT(YEAR FROM x), with the unit that you need
                dayofweek|weekday: EXTRACT(DOW FROM x)
                strftime|date_format|format_date|formatdatetime: to_char(x, 'YYYY-MM-DD')
                str_to_date|parse_date: to_date(x, 'YYYY-MM-DD')
                curdate|today: CURRENT_DATE
                getdate|sysdate|datetime|curtime: now()
                datediff|date_diff|timestampdiff|julianday: a - b, which for two dates is a number of days, or age(a, b)
                dateadd|date_sub|adddate|subdate|timestampadd|add_months: x + INTERVAL '1 day'
                unix_timestamp|unixepoch: EXTRACT(EPOCH FROM x)
                from_unixtime: to_timestamp(x)
                last_day|eomonth: date_trunc('month', x) + INTERVAL '1 month - 1 day'
                convert_tz: x AT TIME ZONE 'UTC'
                ifnull|nvl|isnull: coalesce(a, b)
                if|iif|iff|decode: CASE WHEN condition THEN a ELSE b END
                group_concat|listagg: string_agg(x, ',')
                instr|locate|charindex: strpos(text, part)
                len: length(x)
                lcase|ucase: lower(x) or upper(x)
                substring_index: split_part(text, delimiter, n)
                printf: format(pattern, …) or to_char(x, pattern)
                convert|try_cast|safe_cast: CAST(x AS type)
                rand: random()
                truncate: trunc(x, digits)
                median: percentile_cont(0.5) WITHIN GROUP (ORDER BY x)
                total: coalesce(sum(x), 0)
                countif|count_if: count(*) FILTER (WHERE condition)
                divide|safe_divide: a / nullif(b, 0)
                subtract: a - b
                multiply: a * b
                json_extract|json_unquote: x -> 'key', or x ->> 'key' for text
                json_table: jsonb_to_recordset(x) AS r (name type, …), or jsonb_path_query(x, path)
                json_group_array: json_agg(x)
                json_group_object|json_objectagg: json_object_agg(key, value)
                row_to_json: json_build_object('a', a, 'b', b), since a whole row cannot be used""");
    }

    private static void numbers(Functions functions) {
        functions
                .neverFailing(yielding(FLOAT), "pi()")
                .scalar(yielding(FLOAT), "random()")
                .scalar(WIDENED, "ceil|ceiling|floor|sign(number)")
                .scalar(FIRST, "abs(number)")
                .scalar(COMMON, "mod|gcd|lcm(exact,exact)")
                .scalar(WIDENED, "round|trunc|sqrt|exp|ln|log|log10(number)")
                .scalar(yielding(DECIMAL), "round|trunc(exact,number) log|div(exact,exact) trim_scale|factorial(exact)")
                .scalar(yielding(UNKNOWN), "power|pow(number,number)")
                .scalar(yielding(INTEGER), "scale|min_scale(exact) width_bucket(any,any,any?,any?)")
                .scalar(yielding(FLOAT), """
                        cbrt|degrees|radians|sin|cos|tan|cot|asin|acos|atan|sinh|cosh|tanh|asinh|acosh|atanh(number)
                        sind|cosd|tand|cotd|asind|acosd|atand|erf|erfc(number) atan2|atan2d(number,number)""");
    }

    private static void texts(Functions functions) {
        functions
                .neverFailing(FIRST, "lower|upper|reverse(text) trim|btrim|ltrim|rtrim(text,text?)")
                .neverFailing(
                        yielding(TEXT),
                        "initcap|md5(text) concat(any...) concat_ws(text,any...) left|right(text,number)")
                .neverFailing(yielding(UNKNOWN), "trim-from(any,text,text?)")
                .neverFailing(yielding(INTEGER), """
                        length|char_length|character_length|octet_length|bit_length|ascii(text)
                        strpos|position-in(text,text)""")
                .neverFailing(yielding(BOOLEAN), "starts_with(text,text)")
                .add(Role.SCALAR, Safety.WITH_PLAIN_LITERALS, FIRST, """
                        substr(text,number,number?) substring|substring-from(text,any,any?)""")
                .scalar(FIRST, "overlay-placing(text,text,number,number?)")
                .scalar(yielding(TEXT), """
                        replace|translate(text,text,text) lpad|rpad(text,number,text?) repeat(text,number) chr|to_hex(number)
                        split_part(text,text,number) format(text,any?...) quote_ident(text) quote_literal|quote_nullable|text(any)
                        encode|convert_from(any,text) regexp_replace(text,text,text,any?...) regexp_substr(text,text,any?...)
                        normalize|to_ascii|unistr|casefold(text) host|abbrev|pg_size_pretty(any) to_bin|to_oct(number)""")
                .scalar(
                        yielding(INTEGER),
                        "regexp_count|regexp_instr(text,text,any?...) masklen|family|get_byte|get_bit(any,any?)")
                .scalar(yielding(BOOLEAN), "regexp_like(text,text,text?)")
                .scalar(yielding(ARRAY), "regexp_match|regexp_split_to_array|string_to_array(text,text,text?)")
                .scalar(yielding(BINARY), "decode|convert_to(text,text) sha224|sha256|sha384|sha512(any)")
                .scalar(yielding(DECIMAL), "to_number(text,text)")
                .scalar(yielding(OTHER), """
                        to_tsvector|to_tsquery|plainto_tsquery|phraseto_tsquery|websearch_to_tsquery(any,any?)
                        setweight|set_masklen(any,any) network|broadcast(any) point(number,number)""")
                .scalar(yielding(FLOAT), "ts_rank|ts_rank_cd(any,any...)")
                .scalar(yielding(TEXT), "ts_headline(any,any...)")
                .table("regexp_split_to_table|string_to_table(text,text,text?)", new Output("", TEXT))
                .table("regexp_matches(text,text,text?)", new Output("", ARRAY));
    }

    private static void times(Functions functions) {
        functions
                .neverFailing(yielding(DATE), "current_date()")
                .neverFailing(yielding(TIME), "current_time|localtime(number?)")
                .neverFailing(yielding(TIMESTAMP), "localtimestamp(number?)")
                .neverFailing(yielding(TIMESTAMPTZ), """
                        current_timestamp(number?) now|transaction_timestamp|statement_timestamp()""")
                .add(Role.SCALAR, Safety.TIMESTAMP_BUCKET, TRUNCATED, "date_trunc(text,time)")
                .add(Role.SCALAR, Safety.TIME_BUCKET, yielding(DECIMAL), "extract(any,time)")
                .add(Role.SCALAR, Safety.TIMESTAMP_BUCKET, yielding(FLOAT), "date_part(text,time)")
                .add(Role.SCALAR, Safety.TIMESTAMP_BUCKET, yielding(TEXT), "to_char(time,text) to_char(number,text)")
                .add(Role.SCALAR, Safety.TIME_BUCKET, yielding(DATE), "date(any)")
                .scalar(yielding(TIMESTAMPTZ), """
                        date_add|date_subtract(time,time,text?) clock_timestamp() date_trunc(text,time,text) to_timestamp(number) to_timestamp(text,text)
                        make_timestamptz(number,number,number,number,number,number,text?)""")
                .scalar(yielding(TIMESTAMP), "make_timestamp(number,number,number,number,number,number)")
                .scalar(yielding(UNKNOWN), "timezone(any,any) date_bin(time,time,time)")
                .scalar(yielding(DATE), "to_date(text,text) make_date(number,number,number)")
                .scalar(yielding(TIME), "make_time(number,number,number)")
                .scalar(yielding(INTERVAL), """
                        age(time,time?) make_interval(number?...) justify_days|justify_hours|justify_interval(time)""")
                .scalar(yielding(BOOLEAN), "isfinite(time)");
    }

    private static void documents(Functions functions) {
        functions
                .scalar(yielding(JSON), """
                        to_json|to_jsonb|json_strip_nulls|jsonb_strip_nulls(any) array_to_json|json_object|jsonb_object(any,any?)
                        json_build_object|jsonb_build_object|json_build_array|jsonb_build_array|json_array(any?...)
                        json_query(any,any) jsonb_set_lax(any,any,any,any?...)
                        json_extract_path|jsonb_extract_path(any,text...) jsonb_set|jsonb_insert(any,any,any,boolean?)
                        jsonb_path_query_first|jsonb_path_query_array(any,any,any?,boolean?)""")
                .scalar(yielding(TEXT), """
                        json_extract_path_text|jsonb_extract_path_text(any,text...) json_value(any,any)
                        json_typeof|jsonb_typeof|jsonb_pretty(any)""")
                .scalar(yielding(INTEGER), "json_array_length|jsonb_array_length(any)")
                .scalar(yielding(BOOLEAN), """
                        jsonb_path_exists|jsonb_path_match(any,any,any?,boolean?)
                        jsonb_exists|jsonb_exists_any|jsonb_exists_all|json_exists|is-json(any,any)""")
                .table("json_array_elements|jsonb_array_elements(any)", new Output("value", JSON))
                .table("json_array_elements_text|jsonb_array_elements_text(any)", new Output("value", TEXT))
                .table("json_each|jsonb_each(any)", new Output("key", TEXT), new Output("value", JSON))
                .table("json_each_text|jsonb_each_text(any)", new Output("key", TEXT), new Output("value", TEXT))
                .table("json_object_keys|jsonb_object_keys(any)", new Output("", TEXT))
                .add(
                        Role.RECORDS,
                        Safety.CAN_FAIL,
                        yielding(UNKNOWN),
                        "json_to_record|jsonb_to_record|json_to_recordset|jsonb_to_recordset(any)")
                .table("jsonb_path_query(any,any,any?,boolean?)", new Output("", JSON));
    }

    private static void collections(Functions functions) {
        functions
                .neverFailing(
                        yielding(INTEGER),
                        "cardinality|array_ndims(any) array_length|array_lower|array_upper(any,number)")
                .scalar(yielding(INTEGER), "array_position(any,any,number?)")
                .scalar(yielding(ARRAY), """
                        array_append|array_prepend|array_cat|array_remove|array_positions|trim_array(any,any)
                        array_reverse|array_shuffle(any) array_sort(any,boolean?,boolean?) array_replace(any,any,any) array_fill(any,any,any?)""")
                .scalar(yielding(TEXT), "array_to_string(any,text,text?) array_dims(any)")
                .scalar(yielding(OTHER), "int4range|int8range|numrange|daterange|tsrange|tstzrange(any,any,text?)")
                .scalar(yielding(BOOLEAN), "isempty|lower_inc|upper_inc|lower_inf|upper_inf(any)")
                .table("generate_series(any,any,any?) unnest(any...)", new Output("", UNKNOWN))
                .table("generate_subscripts(any,number,boolean?)", new Output("", INTEGER));
    }

    private static void aggregates(Functions functions) {
        functions
                .add(Role.AGGREGATE, Safety.NEVER_FAILS, yielding(INTEGER), "count(any) grouping(any...)")
                .add(Role.AGGREGATE, Safety.NEVER_FAILS, FIRST, "min|max|any_value(any)")
                .add(Role.AGGREGATE, Safety.NEVER_FAILS, yielding(BOOLEAN), "bool_and|bool_or|every(boolean)")
                .aggregate(WIDENED, """
                        sum|avg(number) sum|avg(time) stddev|stddev_pop|stddev_samp|variance|var_pop|var_samp(number)""")
                .aggregate(FIRST, "bit_and|bit_or|bit_xor(number) string_agg(text,text)")
                .aggregate(yielding(FLOAT), """
                        corr|covar_pop|covar_samp|regr_avgx|regr_avgy|regr_intercept|regr_r2|regr_slope(number,number)
                        regr_sxx|regr_sxy|regr_syy(number,number)""")
                .aggregate(yielding(INTEGER), "regr_count(number,number)")
                .aggregate(yielding(ARRAY), "array_agg(any)")
                .aggregate(yielding(JSON), """
                        json_agg|jsonb_agg|json_agg_strict|jsonb_agg_strict|json_arrayagg(any)
                        json_object_agg|jsonb_object_agg(any,any)""")
                .aggregate(yielding(OTHER), "range_agg|range_intersect_agg(any)")
                .add(Role.ORDERED_SET, Safety.CAN_FAIL, yielding(UNKNOWN), """
                        percentile_cont|percentile_disc(any) mode() rank|dense_rank|percent_rank|cume_dist(any...)""");
    }
}
