package dev.bridle.gateway.read;

import dev.bridle.compiler.access.TableUse;
import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Violation;
import dev.bridle.compiler.schema.TableName;
import dev.bridle.gateway.catalog.Catalog;
import dev.bridle.gateway.catalog.Withheld;
import java.util.List;
import java.util.Optional;

/**
 * A column that P5 keeps from the compiler. It is denied rather than unknown, so that the caller asks the operator
 * instead of trying other names.
 */
record WithheldColumn(String table, String name, String reason) {
    /** The one behind an unknown name, among the tables that the pair's statement reads. */
    static Optional<WithheldColumn> behind(Violation violation, List<TableUse> uses, Catalog catalog) {
        String asked = violation.subject();
        if (violation.code() != Code.UNKNOWN_COLUMN || asked == null) {
            return Optional.empty();
        }
        for (TableUse use : uses) {
            TableName table = use.table().name();
            String prefix = table + ".";
            for (Withheld withheld : catalog.withheld()) {
                if (withheld.subject().startsWith(prefix) && withheld.subject().equalsIgnoreCase(prefix + asked)) {
                    String name = withheld.subject().substring(prefix.length());
                    return Optional.of(new WithheldColumn(catalog.schema().shortName(table), name, withheld.reason()));
                }
            }
        }
        return Optional.empty();
    }

    String qualifiedName() {
        return table + "." + name;
    }

    Violation inPlaceOf(Violation unknown) {
        return new Violation(
                Code.COLUMN_DENIED,
                name,
                unknown.span(),
                "column `" + name + "` of `" + table + "` is denied until the operator accepts it",
                "leave it out; describe_table lists the columns that you may use");
    }
}
