package dev.bridle.compiler.dialect;

import java.util.List;
import java.util.Optional;

/** The dialects that the compiler knows. */
public final class Dialects {
    public static final Dialect POSTGRESQL = PostgreSql.dialect();
    public static final Dialect SQLITE = Sqlite.dialect();
    public static final Dialect MYSQL = MySqlFamily.mysql();
    public static final Dialect MARIADB = MySqlFamily.mariadb();

    private Dialects() {}

    public static List<Dialect> all() {
        return List.of(POSTGRESQL, MYSQL, MARIADB, SQLITE);
    }

    public static Optional<Dialect> named(String name) {
        return all().stream().filter(dialect -> dialect.name().equals(name)).findFirst();
    }
}
