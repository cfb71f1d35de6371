package dev.bridle.gateway.sql;

import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The same small shop on any engine. The rows that {@code support} may not see are those on which expressions fail:
 * a customer outside BE and FR has a postcode that is no number, and an order outside the web shop has a quantity of 0.
 */
final class ShopData {
    private static final List<String> COUNTRIES = List.of("BE", "FR", "BE", "FR", "BE", "DE", "FR", "BE", "NL", "DE");
    private static final List<String> STATUSES =
            Arrays.asList("paid", "shipped", "paid", "cancelled", null, "paid", "shipped");

    private static final String TABLES = """
            CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR(20));
            CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(40) NOT NULL, email VARCHAR(60), phone VARCHAR(20),
                birth_date DATE, country VARCHAR(2) NOT NULL, postcode VARCHAR(10), tier VARCHAR(10), score INTEGER,
                joined DATE NOT NULL, referrer_id INTEGER, profile JSON);
            CREATE TABLE products (id INTEGER PRIMARY KEY, title VARCHAR(40) NOT NULL, category VARCHAR(20),
                price DECIMAL(10, 2) NOT NULL, cost DECIMAL(10, 2), weight DOUBLE PRECISION, attrs JSON);
            CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL, product_id INTEGER NOT NULL,
                shop VARCHAR(10) NOT NULL, status VARCHAR(10), qty INTEGER NOT NULL, total DECIMAL(10, 2) NOT NULL,
                tip INTEGER, phone VARCHAR(20), created_at TIMESTAMP NOT NULL /* keys */);
            CREATE TABLE events (id INTEGER PRIMARY KEY, happened_at DATE NOT NULL, kind VARCHAR(10));
            CREATE TABLE reviews (id INTEGER PRIMARY KEY, product_id INTEGER, stars INTEGER,
                FOREIGN KEY (product_id) REFERENCES products (id));
            """;
    private static final String ORDER_KEYS = """
            , FOREIGN KEY (customer_id) REFERENCES customers (id), FOREIGN KEY (product_id) REFERENCES products (id)""";

    private static final String VIEWS = """
            CREATE VIEW sales AS SELECT o.id, o.customer_id, o.shop, o.qty, o.phone, c.country, c.postcode
                FROM orders o JOIN customers c ON c.id = o.customer_id;
            CREATE VIEW doubles AS SELECT id, customer_id, shop, qty, qty * 2 AS doubled FROM orders""";

    private ShopData() {}

    static TestDatabase whole(TestEngine engine) {
        return analysed(
                engine,
                create(engine, ORDER_KEYS, true, email -> email, phone -> phone).execute(VIEWS),
                "customers, orders");
    }

    /** Differs from {@link #whole} in all that {@code support} may not see, and nothing fails on its hidden rows. */
    static TestDatabase twin(TestEngine engine) {
        TestDatabase twin = create(engine, ORDER_KEYS, true, email -> email.replace("erso", "atro"), phone -> phone);
        twin.execute("""
                DELETE FROM orders WHERE shop <> 'web';
                INSERT INTO orders SELECT o.id + 100 * t.id, 5, 6, 'fair', 'lost', 77, 1, 1, '0', created_at FROM orders o, t;
                UPDATE customers SET country = 'ES', name = 'Other', postcode = '7', score = 99, phone = '0', tier = 'gold',
                    referrer_id = 1, profile = '{"n": 1}' WHERE country NOT IN ('BE', 'FR');
                UPDATE customers SET birth_date = NULL;
                UPDATE products SET cost = 0;
                DROP TABLE reviews;
                CREATE TABLE salaries (id INTEGER PRIMARY KEY, stars INTEGER);
                """ + VIEWS);
        return analysed(engine, twin, "customers, orders");
    }

    /** Gathers the planner's statistics, which hold hidden values too. */
    static TestDatabase analysed(TestEngine engine, TestDatabase database, String tables) {
        String command = switch (engine) {
            case SQLITE -> "ANALYZE";
            case POSTGRESQL -> "ANALYZE " + tables;
            case MYSQL -> "ANALYZE TABLE " + tables;
            case MARIADB -> "ANALYZE TABLE " + tables + " PERSISTENT FOR ALL";
        };
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(command);
            return database;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The oracle: the hidden rows and columns are really gone, and the masks are computed here. */
    static TestDatabase visibleToSupport(TestEngine engine, byte[] maskKey) {
        return create(engine, "", false, ShopData::partial, phone -> hash(maskKey, phone))
                .execute("""
                ALTER TABLE customers DROP COLUMN birth_date;
                ALTER TABLE products DROP COLUMN cost;
                DROP TABLE reviews;
                """ + VIEWS);
    }

    private static TestDatabase create(
            TestEngine engine,
            String orderKeys,
            boolean withHidden,
            UnaryOperator<String> email,
            UnaryOperator<String> phone) {
        String timestamp = engine.dialectName().startsWith("m") ? "DATETIME" : "TIMESTAMP";
        List<List<Object>> customers = new ArrayList<>();
        for (int id = 1; id <= 30; id++) {
            String country = COUNTRIES.get(id % 10);
            boolean visible = country.equals("BE") || country.equals("FR");
            if (visible || withHidden) {
                customers.add(row(
                        id,
                        (visible ? "Name " : "Hidden ") + id,
                        id % 13 == 0 ? null : email.apply("person" + id + "@example.com"),
                        phone.apply(phoneOf(id)),
                        "1980-01-01",
                        country,
                        visible ? "" + (1000 + id) : "none",
                        id % 4 == 0 ? null : id % 3 == 0 ? "gold" : "basic",
                        id % 6 == 0 ? null : id * 7 % 23,
                        LocalDate.of(2025, 1, 31).plusDays(17L * id).toString(),
                        id > 3 ? id / 3 : null,
                        visible ? "{\"n\": " + id + "}" : "{\"n\": \"x\"}"));
            }
        }
        List<List<Object>> orders = new ArrayList<>();
        for (int id = 1; id <= 90; id++) {
            boolean visible = id % 9 != 0;
            int customer = 1 + id * 11 % 27;
            if (visible || withHidden) {
                orders.add(row(
                        id,
                        customer,
                        1 + id % 5,
                        visible ? "web" : "store",
                        STATUSES.get(id % 7),
                        visible ? 1 + id % 4 : 0,
                        (id * 37 % 200) + (id % 2 == 0 ? ".25" : ".50"),
                        id % 30 == 1 ? id : null,
                        phone.apply(phoneOf(customer)),
                        LocalDate.of(2026, 1, 1).plusDays(2L * id) + " " + (10 + id % 12) + ":30:00"));
            }
        }
        return engine.create()
                .execute(TABLES.replace("TIMESTAMP", timestamp).replace("/* keys */", orderKeys)
                        + insert("customers", customers) + """
                INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL), (4, 'B'), (5, 'it''s');
                INSERT INTO products VALUES
                    (1, 'Saddle', 'tack', 900.00, 500, 7.5, '{"colour": "brown", "sizes": [16, 17], "made": {"in": "FR"}}'),
                    (2, 'Bridle', 'tack', 120.50, 70, 0.75, '{"colour": "black", "sizes": [1]}'),
                    (3, 'Brush', 'care', 8.25, 2, 0.125, '{"colour": "black", "sizes": []}'),
                    (4, 'Hoof oil', 'care', 14.00, 5, NULL, NULL),
                    (5, 'Café mug', NULL, 9.99, 3, 0.5, '{}'),
                    (6, 'Unsold 100%', 'care', 1.00, 1, 1, '{}');
                INSERT INTO events VALUES (1, '2026-01-05', 'view'), (2, '2026-02-05', 'buy'), (3, '2026-03-05', NULL);
                INSERT INTO reviews VALUES (1, 1, 5);
                """
                        + insert("orders", orders));
    }

    private static String phoneOf(int customer) {
        return "555-01" + (10 + customer % 20);
    }

    private static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    private static String insert(String table, List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof String ? "'" + value + "'" : "" + value)
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", ";\n"));
    }

    private static String partial(String email) {
        return email.charAt(0) + "***" + email.substring(email.indexOf('@') - 2);
    }

    static String hash(byte[] key, String value) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return "h_" + HexFormat.of().formatHex(mac.doFinal(value.getBytes(StandardCharsets.UTF_8)), 0, 8);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
