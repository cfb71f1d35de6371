package dev.bridle.compiler.dialect;

import static dev.bridle.compiler.dialect.Functions.COMMON;
import static dev.bridle.compiler.dialect.Functions.FIRST;
import static dev.bridle.compiler.dialect.Functions.yielding;
import static dev.bridle.compiler.schema.TypeKind.BINARY;
import static dev.bridle.compiler.schema.TypeKind.DATE;
import static dev.bridle.compiler.schema.TypeKind.FLOAT;
import static dev.bridle.compiler.schema.TypeKind.INTEGER;
import static dev.bridle.compiler.schema.TypeKind.JSON;
import static dev.bridle.compiler.schema.TypeKind.TEXT;
import static dev.bridle.compiler.schema.TypeKind.TIME;
import static dev.bridle.compiler.schema.TypeKind.TIMESTAMP;
import static dev.bridle.compiler.schema.TypeKind.UNKNOWN;

import dev.bridle.compiler.dialect.Signature.Role;
import dev.bridle.compiler.dialect.Signature.Safety;

/**
 * The MySQL and MariaDB functions that a statement may call. A name that the server lacks would call a stored function
 * of that name, so each list holds only its own server's. Text of two character sets can fail to convert.
 */
final class MySqlFunctions {
    private MySqlFunctions() {}

    static Functions mysql() {
        return shared().neverFailing(FIRST, "any_value(any)")
                .scalar(yielding(INTEGER), """
                        regexp_like(any,any,any?) regexp_instr(any,any,any?...) member-of(any,any) is_uuid(any)
                        json_schema_valid(any,any)""")
                .scalar(
                        yielding(TEXT),
                        "regexp_replace(any,any,any...) regexp_substr(any,any...) bin_to_uuid(any,any?)")
                .scalar(yielding(BINARY), "uuid_to_bin(any,any?)")
                .add(Role.AGGREGATE, Safety.NEVER_FAILS, yielding(INTEGER), "grouping(any...)")
                .equivalents("""
                        nvl: ifnull(a, b)
                        to_char: date_format(x, '%Y-%m-%d')
                        median|percentile_cont|percentile_disc: row_number() and count(*) OVER () in a CTE, then the middle rows""");
    }

    static Functions mariadb() {
        return shared().neverFailing(COMMON, "nvl(any,any)")
                .scalar(yielding(UNKNOWN), "nvl2(any,any,any) add_months(any,any)")
                .scalar(yielding(INTEGER), "regexp_instr|json_exists|json_equals(any,any)")
                .scalar(yielding(TEXT), """
                        regexp_replace(any,any,any) regexp_substr(any,any) to_char(any,any?) chr|natural_sort_key(any)""")
                .scalar(yielding(JSON), "json_query(any,any) json_compact|json_detailed|json_normalize(any)")
                .add(Role.WINDOW, Safety.CAN_FAIL, yielding(UNKNOWN), "median(any)")
                .add(Role.ORDERED_SET, Safety.CAN_FAIL, yielding(UNKNOWN), "percentile_cont|percentile_disc(any)")
                .equivalents("""
                        regexp_like: x REGEXP pattern
                        any_value: min(x)""");
    }

    private static Functions shared() {
        Functions functions = new Functions("")
                .standardWindows()
                .neverFailing(COMMON, "coalesce(any...) ifnull|nullif(any,any) greatest|least(any,any...)")
                .neverFailing(yielding(INTEGER), "isnull|sign(any)")
                .scalar(yielding(UNKNOWN), """
                        if(any,any,any) abs|ceil|ceiling|floor(any) round(any,any?) truncate|mod(any,any) interval-of(any,any)""")
                .scalar(yielding(FLOAT), """
                        sqrt|exp|ln|log2|log10|degrees|radians|sin|cos|tan|cot|asin|acos(any) log|atan|atan2(any,any?)
                        pow|power(any,any) pi() rand(any?) st_distance|st_distance_sphere(any,any) st_x|st_y(any)""")
                .add(Role.AGGREGATE, Safety.NEVER_FAILS, yielding(INTEGER), "count(any...)")
                .add(Role.AGGREGATE, Safety.NEVER_FAILS, FIRST, "min|max(any)")
                .aggregate(yielding(UNKNOWN), "sum|avg|bit_and|bit_or|bit_xor(any) group_concat(any...)")
                .aggregate(yielding(FLOAT), "std|stddev|stddev_pop|stddev_samp|variance|var_pop|var_samp(any)")
                .aggregate(yielding(JSON), "json_arrayagg(any) json_objectagg(any,any)");
        texts(functions);
        times(functions);
        documents(functions);
        return functions.equivalents("""
                strftime: date_format(x, '%Y-%m-%d'), with the date first
                date_trunc: date_format(x, '%Y-%m-01'), or date(x)
                date_part|datepart: EXTRACT(YEAR FROM x), with the unit that you need
                to_date|to_timestamp: str_to_date(x, '%Y-%m-%d'), or from_unixtime(x)
                julianday|age|date_diff: datediff(a, b) for days, or timestampdiff(YEAR, b, a)
                dateadd: x + INTERVAL 1 DAY
                getdate|datetime: now()
                unixepoch: unix_timestamp(x)
                iif|iff: if(condition, a, b)
                string_agg|listagg|array_agg: group_concat(x SEPARATOR ',')
                split_part: substring_index(substring_index(text, delimiter, n), delimiter, -1)
                strpos|charindex: instr(text, part)
                len: char_length(x)
                printf: format(x, digits), or concat(a, b)
                random: rand()
                trunc: truncate(x, digits)
                total: coalesce(sum(x), 0)
                bool_or: max(condition)
                bool_and: min(condition)
                divide|safe_divide: a / b
                subtract: a - b
                multiply: a * b
                generate_series: WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 10)
                unnest|json_each|jsonb_array_elements: JSON_TABLE(x, '$[*]' COLUMNS (value text PATH '$')) in FROM
                json_agg|jsonb_agg|json_group_array: json_arrayagg(x)
                json_build_object|jsonb_build_object: json_object(key, value)""");
    }

    private static void texts(Functions functions) {
        functions
                .neverFailing(yielding(TEXT), "lower|lcase|upper|ucase|trim|ltrim|rtrim(any)")
                // A computed float can be too large for a position.
                .add(Role.SCALAR, Safety.WITH_PLAIN_LITERALS, yielding(TEXT), """
                        left|right(any,any) substr|substring|substring-from|mid(any,any,any?)""")
                .neverFailing(
                        yielding(INTEGER), "length|char_length|character_length|octet_length|bit_length|ascii(any)")
                .scalar(FIRST, "collate-as(any,any)")
                .scalar(yielding(TEXT), """
                        concat(any...) concat_ws|elt|make_set(any,any...) replace|substring_index|conv(any,any,any) lpad|rpad(any,any,any?)
                        st_astext(any) trim-from(any,any,any?) insert(any,any,any,any) repeat|sha2|convert-using(any,any) format(any,any,any?)
                        reverse|space|quote|soundex|hex|bin|oct|md5|sha|sha1|to_base64|inet_ntoa|inet6_ntoa(any) uuid()""")
                .scalar(yielding(INTEGER), """
                        instr|position-in|find_in_set|strcmp(any,any) locate(any,any,any?) field(any,any...)
                        ord|crc32|bit_count|inet_aton|is_ipv4|is_ipv6(any)""")
                .scalar(yielding(BINARY), "unhex|from_base64|inet6_aton(any) char(any...) point(any,any)");
    }

    private static void times(Functions functions) {
        functions
                .neverFailing(yielding(DATE), "current_date|curdate|utc_date() date-literal(any)")
                .neverFailing(yielding(TIME), "current_time|curtime|utc_time(any?) time-literal(any)")
                .neverFailing(yielding(TIMESTAMP), """
                        now|current_timestamp|localtime|localtimestamp|utc_timestamp(any?) timestamp-literal(any)""")
                .add(Role.SCALAR, Safety.TIME_BUCKET, yielding(DATE), "date|last_day(time)")
                .add(
                        Role.SCALAR,
                        Safety.TIME_BUCKET,
                        yielding(TEXT),
                        "date_format(time,text,text?) dayname|monthname(time)")
                .add(Role.SCALAR, Safety.TIME_BUCKET, yielding(INTEGER), """
                        year|quarter|month|day|dayofmonth|dayofweek|dayofyear|weekday|weekofyear|hour|minute|second(time)
                        microsecond|to_days|to_seconds(time) week|yearweek(time,number?) extract(any,time)""")
                .add(Role.SCALAR, Safety.TIME_SHIFT, yielding(UNKNOWN), "date_add|date_sub|adddate|subdate(any,any)")
                .scalar(yielding(DATE), "from_days(any) makedate(any,any)")
                .scalar(yielding(TIME), "time|sec_to_time(any) timediff(any,any) maketime(any,any,any)")
                .scalar(yielding(TIMESTAMP), "timestamp(any,any?) convert_tz(any,any,any) sysdate(any?)")
                .scalar(yielding(INTEGER), "datediff|period_add|period_diff(any,any) timestampdiff(any,any,any)")
                .scalar(yielding(TEXT), "time_format(any,any)")
                .scalar(yielding(UNKNOWN), """
                        addtime|subtime|str_to_date(any,any) timestampadd(any,any,any)
                        unix_timestamp(any?) from_unixtime(any,any?) time_to_sec(any)""");
    }

    private static void documents(Functions functions) {
        functions
                .table("json_table(any,any)", new Signature.Output("", UNKNOWN))
                .scalar(yielding(UNKNOWN), "json-columns(any...)")
                .scalar(yielding(JSON), """
                        json_array|json_object(any?...) json_keys(any,any?) json_search(any,any,any...)
                        json_extract|json_set|json_insert|json_replace|json_remove|json_array_append|json_array_insert(any,any...)
                        json_merge_patch|json_merge_preserve(any,any...)""")
                .scalar(yielding(TEXT), "json_unquote|json_quote|json_type|json_pretty(any) json_value(any,any)")
                .scalar(yielding(INTEGER), """
                        json_contains(any,any,any?) json_contains_path(any,any,any...) json_overlaps(any,any)
                        json_length(any,any?) json_depth|json_valid(any)""");
    }
}
