package dev.bridle.gateway;

import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.gateway.catalog.ColumnOverlay;
import dev.bridle.gateway.catalog.TableOverlay;
import dev.bridle.gateway.engine.Dsn;
import dev.bridle.gateway.policy.Limits;
import dev.bridle.gateway.policy.Rights;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small shop: six customers in BE, five in FR and one in DE. */
final class Shop {
    static final Rights SUPPORT = Rights.of(Harness.ALL, List.of("customers", "orders"))
            .withTagRules(Map.of("PII.Direct", Treatment.ALLOW))
            .withRowFilters(List.of(Harness.where("customers", "country", Filter.Operator.IN, "BE", "FR")));
    static final Rights ASSISTANT = Rights.of(
                    List.of("list_tables", "describe_table", "query_rows", "execute_sql"), Harness.ALL)
            .withTagRules(Map.of("PII.Direct", Treatment.MASK_PARTIAL))
            .withPurposes(Map.of("billing", Map.of("PII.Direct", Treatment.MASK_HASH)))
            .withLimits(Limits.UNSET.withMaxRows(8));

    private Shop() {}

    static TestDatabase create(TestEngine engine) {
        String customers = IntStream.rangeClosed(1, 12)
                .mapToObj(id -> "(%d, 'person%d@example.com', '1990-01-01', '%s')"
                        .formatted(id, id, id <= 6 ? "BE" : id <= 11 ? "FR" : "DE"))
                .collect(Collectors.joining(", "));
        return engine.create().execute("""
                CREATE TABLE customers (id INTEGER PRIMARY KEY, email TEXT NOT NULL, birth_date DATE, country TEXT);
                CREATE TABLE products (id INTEGER PRIMARY KEY, title TEXT);
                CREATE TABLE orders (id BIGINT PRIMARY KEY, customer_id INTEGER, product_id INTEGER,
                    total NUMERIC(10, 2), paid BOOLEAN,
                    FOREIGN KEY (customer_id) REFERENCES customers (id), FOREIGN KEY (product_id) REFERENCES products (id));
                INSERT INTO customers VALUES %s;
                INSERT INTO products VALUES (1, 'Saddle');
                INSERT INTO orders VALUES (9007199254740992, 1, 1, 12.25, TRUE), (9007199254740993, 12, 1, 7.75, FALSE)
                """.formatted(customers));
    }

    static SourceSettings source(TestDatabase database) {
        Map<String, ColumnOverlay> columns = Map.of(
                "email", new ColumnOverlay("Where receipts go", List.of("PII.Direct"), false),
                "birth_date", new ColumnOverlay(null, List.of("PII.Sensitive"), false));
        return new SourceSettings(
                "shop",
                Dsn.parse(database.dsn(), Path.of("")),
                false,
                Map.of("customers", new TableOverlay("People who buy", columns, null, null, null)));
    }
}
