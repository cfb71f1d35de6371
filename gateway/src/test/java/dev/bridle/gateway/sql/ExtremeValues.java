package dev.bridle.gateway.sql;

import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table with a column of each common type, whose rows hold the worst values that the engine will store. */
final class ExtremeValues {
    record Sample(String column, String type, List<String> values) {}

    private ExtremeValues() {}

    /** Creates {@code extremes}, and {@code no_rows} with the same columns and no rows. Every row has {@code shown = 1}. */
    static TestDatabase create(TestEngine engine) {
        List<Sample> samples = of(engine);
        String columns = samples.stream()
                .map(sample -> sample.column() + " " + sample.type())
                .collect(Collectors.joining(", ", "(id INTEGER PRIMARY KEY, shown INTEGER, ", ");\n"));
        StringJoiner rows = new StringJoiner(", ", "INSERT INTO extremes VALUES ", "");
        for (int id = 0; id < 40; id++) {
            StringJoiner row = new StringJoiner(", ", "(" + id + ", 1, ", ")");
            Dice dice = new Dice(id);
            for (Sample sample : samples) {
                row.add(id < sample.values().size() ? sample.values().get(id) : dice.pick(sample.values()));
            }
            rows.add(row.toString());
        }
        return engine.create()
                .execute(setUp(engine) + "CREATE TABLE extremes " + columns + "CREATE TABLE no_rows " + columns + rows);
    }

    static List<Sample> of(TestEngine engine) {
        return switch (engine) {
            case POSTGRESQL -> postgresql();
            case SQLITE -> sqlite();
            case MYSQL, MARIADB -> mysql();
        };
    }

    private static String setUp(TestEngine engine) {
        return switch (engine) {
            case POSTGRESQL -> """
                    CREATE TYPE mood AS ENUM ('a', 'b');
                    CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                    """;
            case SQLITE -> "";
            case MYSQL, MARIADB -> "SET sql_mode = 'ALLOW_INVALID_DATES';\n";
        };
    }

    private static List<Sample> postgresql() {
        return samples("""
                whole | integer | -2147483648; 2147483647; 0; 1
                big | bigint | -9223372036854775808; 9223372036854775807; 0
                exact | numeric | (repeat('9', 131072) || '.9')::numeric; -1e400; 1e-400; 'NaN'; 'Infinity'; 0
                single | real | 3.4e38; 'NaN'; 1e-45; 0
                approximate | double precision | 1.79e308; -1.79e308; '-Infinity'; 'NaN'; 5e-324
                words | text | ''; 'a'; '\\'; '%'; '😀é'; 'ǆİß'; repeat('x', 3000)
                padded | char(3) | ''; 'a'
                bytewise | text COLLATE "C" | 'a'; 'é'
                posix | text COLLATE "POSIX" | 'a'; 'b'
                caseless | text COLLATE any_case | 'a'; 'A'
                truth | boolean | true; false
                calendar_day | date | '5874897-12-31'; '4714-11-24 BC'; 'infinity'; '-infinity'; '2026-01-01'
                moment | timestamp | '294276-12-31 23:59:59.999999'; '4714-11-24 BC'; 'infinity'; '-infinity'
                instant | timestamptz | '294276-12-31 23:59:59.999999Z'; '4714-11-24 00:00Z BC'; 'infinity'
                clock | time | '24:00'; '00:00'
                span | interval | '178000000 years'; '-178000000 years'; '2147483647 days'
                token | uuid | '00000000-0000-0000-0000-000000000000'
                bytes | bytea | '\\xff00'; ''
                document | jsonb | '1'; '[]'; '{"a": null}'
                documents | json[] | ARRAY['1'::json]; ARRAY['2'::json]
                choice | mood | 'a'; 'b'""");
    }

    private static List<Sample> sqlite() {
        String anything = "-9223372036854775808; 9223372036854775807; 1e999; -1e308; 0; ''; '{'; x'ff00'; x'cb'; '%';"
                + " CAST(x'ff80' AS text); '9999-12-31 23:59:59.9999'; '-4713-11-24'; 'localtime'; hex(zeroblob(30000))";
        return samples(Stream.of("whole | INTEGER", "words | TEXT", "moment | TIMESTAMP", "untyped | ")
                .map(column -> column + " | " + anything)
                .collect(Collectors.joining("\n")));
    }

    private static List<Sample> mysql() {
        return samples("""
                whole | int | -2147483648; 2147483647; 0; 1
                big | bigint | -9223372036854775808; 9223372036854775807; 0
                natural_number | bigint unsigned | 18446744073709551615; 0
                exact | decimal(65, 0) | repeat('9', 65); concat('-', repeat('9', 65)); 0
                fraction | decimal(65, 30) | 0.000000000000000000000000000001; 1e34
                approximate | double | 1.79e308; -1.79e308; 5e-324
                words | varchar(3000) | ''; 'a'; '\\\\'; '%'; '😀é'; 'ǆİß'; '1e999'; repeat('x', 3000)
                western | varchar(9) CHARACTER SET latin1 | 'é'; ''
                plain | varchar(9) CHARACTER SET ascii | 'a'; ''
                truth | boolean | 1; 0; 127
                calendar_day | date | '9999-12-31'; '0000-00-00'; '2026-00-00'; '2026-02-31'; '0000-01-01'
                moment | datetime(6) | '9999-12-31 23:59:59.999999'; '0000-00-00'; '2026-02-31'; '0000-01-01'
                instant | timestamp NULL | '2038-01-18'; '0000-00-00'
                clock | time | '838:59:59'; '-838:59:59'
                bytes | varbinary(9) | x'ff00'; ''
                flags | bit(64) | x'ffffffffffffffff'; 0
                document | json | '1e308'; '[]'; '"x"'; '{"a": null}'
                choice | enum('a', 'b') | 'a'; 'other'
                place | point | point(1, 2)""");
    }

    private static List<Sample> samples(String lines) {
        return lines.lines()
                .map(line -> line.split(" \\| ", -1))
                .map(parts -> new Sample(parts[0], parts[1], List.of((parts[2] + "; NULL").split("; ", -1))))
                .toList();
    }
}
