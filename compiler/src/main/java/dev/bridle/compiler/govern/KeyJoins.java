package dev.bridle.compiler.govern;

import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.schema.Entity;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.FromClause;
import dev.bridle.compiler.tree.Operator;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import dev.bridle.compiler.tree.Walker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The joins of a select under the floor. They must lead from one table, the root, through unique keys to all the
 * others; then each of the root's rows appears at most once, and nobody can be given more weight (G2).
 */
final class KeyJoins {
    private record Equality(Expr condition, Field many, Field one) {}

    private record Pair(From.Scan many, From.Scan one) {}

    private final FromClause from;
    private final Identifiers identifiers;
    private final Trees trees;
    private final Map<Relation, Set<Relation>> refersTo = new HashMap<>();
    private boolean everyJoinHasAKey = true;
    private boolean rooted;

    KeyJoins(FromClause from, Identifiers identifiers, Trees trees) {
        this.from = from;
        this.identifiers = identifiers;
        this.trees = trees;
    }

    /** Follows the key equijoins, and answers the select's other conditions. */
    List<Expr> connect(Select select) {
        List<Expr> others = new ArrayList<>();
        if (from.joins().stream()
                .allMatch(join -> join.kind() == From.Join.Kind.INNER || join.kind() == From.Join.Kind.CROSS)) {
            others.addAll(connect(from.filters(select, trees), null));
        } else {
            // An outer join keeps the rows that fail its ON, so an ON says something only of the table that it adds.
            everyJoinHasAKey = select.from().size() == 1;
            for (From.Join join : from.joins()) {
                List<Expr> conditions = trees.conjuncts(join.on());
                List<Expr> rest =
                        join.right() instanceof From.Scan added ? connect(conditions, added.relation()) : conditions;
                everyJoinHasAKey &= rest.size() < conditions.size();
                others.addAll(rest);
            }
            others.addAll(trees.conjuncts(select.where()));
        }
        rooted = from.scans().stream().anyMatch(scan -> isRoot(scan.relation()));
        return others;
    }

    boolean repeatNobodyAtWill() {
        return everyJoinHasAKey && rooted;
    }

    boolean repeats(Field field) {
        return !isRoot(identifiers.scan(field).relation());
    }

    private boolean isRoot(Relation start) {
        Set<Relation> reached = new HashSet<>();
        Walker<Relation> walker = new Walker<>(trees.budget());
        walker.run(start, relation -> {
            if (reached.add(relation)) {
                refersTo.getOrDefault(relation, Set.of()).forEach(walker::schedule);
            }
        });
        return reached.size() == from.sources().size();
    }

    private List<Expr> connect(List<Expr> conditions, @Nullable Relation added) {
        Map<List<Relation>, List<Equality>> byTables = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            if (condition
                            instanceof
                            Expr.Binary(Span _, Operator operator, Expr.ColumnRef left, Expr.ColumnRef right, Expr _)
                    && operator == Operator.EQUAL
                    && identifiers.isStoredHere(left.field())
                    && identifiers.isStoredHere(right.field())) {
                for (Equality equality : List.of(
                        new Equality(condition, left.field(), right.field()),
                        new Equality(condition, right.field(), left.field()))) {
                    List<Relation> tables = List.of(
                            identifiers.scan(equality.many()).relation(),
                            identifiers.scan(equality.one()).relation());
                    byTables.computeIfAbsent(tables, _ -> new ArrayList<>()).add(equality);
                }
            }
        }
        Set<Expr> joining = Collections.newSetFromMap(new IdentityHashMap<>());
        byTables.forEach((tables, equalities) -> {
            boolean relevant = !tables.getFirst().equals(tables.getLast()) && (added == null || tables.contains(added));
            for (Equality equality : relevant ? key(equalities) : List.<Equality>of()) {
                refersTo.computeIfAbsent(tables.getFirst(), _ -> new HashSet<>())
                        .add(tables.getLast());
                identifiers.equate(equality.many(), equality.one());
                joining.add(equality.condition());
            }
        });
        return conditions.stream()
                .filter(condition -> !joining.contains(condition))
                .toList();
    }

    /** Those of the equalities between two tables that lead to one row of the second, by a link that the schema has. */
    private List<Equality> key(List<Equality> equalities) {
        Pair pair = new Pair(
                identifiers.scan(equalities.getFirst().many()),
                identifiers.scan(equalities.getFirst().one()));
        List<Equality> linked =
                equalities.stream().filter(equality -> isLink(equality, pair)).toList();
        return pair.one()
                        .table()
                        .keys()
                        .areUnique(
                                Children.each(linked, equality -> equality.one().sqlName()))
                ? linked
                : List.of();
    }

    /** Any other join could stand in for a filter on an identifier. */
    private boolean isLink(Equality equality, Pair pair) {
        Table many = pair.many().table();
        Table one = pair.one().table();
        String manyColumn = equality.many().sqlName();
        String oneColumn = equality.one().sqlName();
        if (isDeclared(many, manyColumn, one, oneColumn) || isDeclared(one, oneColumn, many, manyColumn)) {
            return true;
        }
        if (many.entity() instanceof Entity.IdentifiedBy(List<String> manyEntity)
                && one.entity() instanceof Entity.IdentifiedBy(List<String> oneEntity)) {
            return areAligned(manyEntity, manyColumn, oneEntity, oneColumn);
        }
        return !GroupFloor.protects(pair.one())
                && equality.many().kind() == equality.one().kind()
                && !identifiers.identifies(equality.many(), Set.of(manyColumn));
    }

    private static boolean isDeclared(Table table, String column, Table target, String targetColumn) {
        return table.keys().foreign().stream()
                .anyMatch(key -> key.target().equals(target.name())
                        && areAligned(key.columns(), column, key.targetColumns(), targetColumn));
    }

    private static boolean areAligned(List<String> columns, String column, List<String> others, String other) {
        return columns.contains(column) && columns.indexOf(column) == others.indexOf(other);
    }
}
