package dev.bridle.gateway.engine;

import dev.bridle.compiler.schema.TypeKind;
import java.util.Locale;

/** The kinds of MySQL's and MariaDB's types. */
final class MySqlTypes {
    private MySqlTypes() {}

    /** Takes a name as the catalog or the driver gives it. BOOLEAN is only TINYINT(1), which can hold 2. */
    static TypeKind kindOf(String type) {
        return switch (type.toLowerCase(Locale.ROOT).replace(" unsigned", "")) {
            case "tinyint", "smallint", "mediumint", "int", "integer", "bigint", "year", "bit" -> TypeKind.INTEGER;
            case "decimal" -> TypeKind.DECIMAL;
            case "float", "double" -> TypeKind.FLOAT;
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" -> TypeKind.TEXT;
            case "date" -> TypeKind.DATE;
            case "time" -> TypeKind.TIME;
            case "datetime" -> TypeKind.TIMESTAMP;
            case "timestamp" -> TypeKind.TIMESTAMPTZ;
            case "uuid" -> TypeKind.UUID;
            case "json" -> TypeKind.JSON;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "vector" -> TypeKind.BINARY;
            case "geometry", "point", "linestring", "polygon", "geometrycollection", "geomcollection" ->
                TypeKind.BINARY;
            case "multipoint", "multilinestring", "multipolygon" -> TypeKind.BINARY;
            case "null" -> TypeKind.UNKNOWN;
            default -> TypeKind.OTHER;
        };
    }
}
