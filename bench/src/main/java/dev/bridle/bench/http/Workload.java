package dev.bridle.bench.http;

import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A query whose literals vary, and what its reply must hold. */
enum Workload {
    POINT_LOOKUP("point lookup", 1) {
        @Override
        String sql(int first) {
            return "SELECT " + COLUMNS + " FROM accounts WHERE id = " + first;
        }
    },
    READ_500_ROWS("500 rows of 8 columns", 500) {
        @Override
        String sql(int first) {
            return "SELECT " + COLUMNS + " FROM accounts WHERE id BETWEEN " + first + " AND " + (first + 499)
                    + " ORDER BY id";
        }
    },
    GROUP_BY("GROUP BY over 1,000 rows", 10) {
        @Override
        String sql(int first) {
            return "SELECT region, count(*), min(id), sum(balance) FROM accounts WHERE id BETWEEN " + first + " AND "
                    + (first + 999) + " GROUP BY region";
        }

        @Override
        boolean isRight(JsonNode row, int position, int first) {
            return row.path(1).asInt() == 100
                    && row.path(2).asInt() >= first
                    && row.path(2).asInt() < first + 10;
        }
    };

    static final int TABLE_ROWS = 100_000;

    /** The row filter hides the rows after this one. */
    static final int LAST_VISIBLE = 90_000;

    static final String TABLE = """
            CREATE TABLE accounts (
                id INTEGER PRIMARY KEY, email TEXT, region TEXT, plan TEXT, seats INTEGER, balance DECIMAL(12, 2),
                opened DATE, reference TEXT, tenant TEXT);
            WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
            INSERT INTO accounts
            SELECT n, 'account' || n || '@example.com', 'region-' || (n %% 10), 'plan-' || (n %% 3), n %% 50,
                   (n %% 9973) / 100.0, '2026-01-15', 'reference-' || (n * 7),
                   CASE WHEN n <= %d THEN 'ours' ELSE 'theirs' END
            FROM numbers;
            ANALYZE""".formatted(TABLE_ROWS, LAST_VISIBLE);

    private static final String COLUMNS = "id, email, region, plan, seats, balance, opened, reference";

    private final String title;
    private final int rowCount;

    Workload(String title, int rowCount) {
        this.title = title;
        this.rowCount = rowCount;
    }

    String title() {
        return title;
    }

    abstract String sql(int first);

    boolean isRight(JsonNode row, int position, int first) {
        return row.path(0).asInt() == first + position && row.path(1).asString().startsWith("a***");
    }

    /** A wrong or refused reply ends the run, so no figure counts one. */
    void check(JsonNode reply, int first) {
        JsonNode rows = reply.path("rows");
        boolean right = rows.size() == rowCount
                && reply.has("receipt")
                && IntStream.range(0, rowCount).allMatch(position -> isRight(rows.get(position), position, first));
        if (!right) {
            throw new IllegalStateException("a wrong reply to " + sql(first) + ": " + reply);
        }
    }
}
