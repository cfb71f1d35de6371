package dev.bridle.compiler.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bound statement's selects, outer ones first, its CTEs by their generated names, and the columns that it uses. */
public record Outline(List<Select> selects, Map<String, Query> ctes, Set<Field> columns) {
    public static Outline of(Query statement, Trees trees) {
        Outline outline = new Outline(new ArrayList<>(), new HashMap<>(), new HashSet<>());
        trees.forEach(statement, node -> {
            if (node instanceof Expr.ColumnRef column) {
                outline.columns.add(column.field());
            } else if (node instanceof Select select) {
                outline.selects.add(select);
            } else if (node instanceof Query query) {
                query.ctes().forEach(cte -> outline.ctes.put(cte.name().text(), cte.query()));
            }
        });
        return outline;
    }

    /** The query of the CTE that a node refers to, if it refers to one. */
    public @Nullable Query cte(Node node) {
        return node instanceof From.Named named
                ? ctes.get(named.parts().getFirst().text())
                : null;
    }
}
