package dev.bridle.compiler.bind;

import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.bind.Scope.Member;
import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.dialect.Naming;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Identifier;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds one FROM clause, and fills its select's scope. */
final class FromBinder {
    private final Binder binder;
    private final Scope scope;
    private final Naming naming;
    private final List<Supplier<From>> items = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();
    private final List<Relation> relations = new ArrayList<>();

    /**
     * A FROM item whose names are in scope.
     *
     * @param node waits where an ON may name what comes later in the select
     * @param members what {@code *} stands for; its user may change the list
     */
    private record Declared(Supplier<From> node, List<Member> members) {}

    FromBinder(Binder binder, Scope scope) {
        this.binder = binder;
        this.scope = scope;
        this.naming = binder.dialect.naming();
    }

    void declare(List<From> from) {
        for (From item : from) {
            Declared declared = declare(item);
            items.add(declared.node());
            members.addAll(declared.members());
        }
    }

    List<Member> members() {
        return members;
    }

    List<From> finish() {
        return Children.each(items, Supplier::get);
    }

    private Declared declare(From item) {
        return switch (item) {
            case From.Named named -> named(named);
            case From.Derived derived -> derived(derived);
            case From.TableFunction function -> function(function);
            case From.Join join -> join(join);
            case From.Scan _, From.Computed _ -> throw new IllegalArgumentException("the statement is already bound");
        };
    }

    private Declared named(From.Named named) {
        Identifier name =
                named.alias() != null ? named.alias().name() : named.parts().getLast();
        List<Identifier> renames = named.alias() != null ? named.alias().columns() : List.of();
        Relation relation = binder.names.relation(name.text());
        CteScope ctes = scope.context.ctes();
        CteScope.Target cte = ctes != null && named.parts().size() == 1
                ? ctes.find(named.parts().getFirst())
                : null;
        if (cte != null) {
            List<Identifier> names = new ArrayList<>(renames);
            names.addAll(cte.columns()
                    .subList(
                            Math.min(renames.size(), cte.columns().size()),
                            cte.columns().size()));
            From reference = new From.Named(
                    named.span(), List.of(Identifier.exact(cte.sqlName())), From.Alias.of(relation.alias()));
            return computed(reference, relation, name, names, cte.rows());
        }
        Optional<Table> found = binder.tables.find(named.parts());
        if (found.isEmpty()) {
            binder.hints.unknownTable(named, ctes);
            return register(named, relation, name, null, true);
        }
        Table table = found.get();
        Grant grant = binder.tables.grant(table).orElseThrow();
        binder.spend(table.columns().size() * Outputs.WORK_PER_COLUMN);
        relation.keyBy(table.keys().primary());
        int renamed = 0;
        for (Column column : table.columns()) {
            Treatment treatment = grant.treatment(column.name());
            // A list of new names counts the columns that the caller can see.
            boolean rename = renamed < renames.size() && treatment != Treatment.DENY;
            relation.add(rename ? naming.columns().name(renames.get(renamed++)) : column.name(), column, treatment);
        }
        From.Scan scan = new From.Scan(named.span(), relation, table, grant);
        binder.scans.add(scan);
        return register(scan, relation, name, named.alias() == null ? table : null, false);
    }

    private Declared derived(From.Derived derived) {
        Yield<Query> rows = binder.queries.bind(derived.query(), derived.lateral() ? scope.inside() : scope.context);
        From.Alias alias = derived.alias() != null ? derived.alias() : From.Alias.of("");
        Relation relation =
                binder.names.relation(derived.alias() != null ? alias.name().text() : "the subquery");
        From item = new From.Derived(derived.span(), derived.lateral(), rows.node(), From.Alias.of(relation.alias()));
        return computed(item, relation, alias.name(), alias.columns(), rows);
    }

    private Declared function(From.TableFunction function) {
        From.Alias alias = function.alias() != null
                ? function.alias()
                : From.Alias.of(function.call().name());
        Relation relation = binder.names.relation(alias.name().text());
        TableFunctions.Rows rows = new TableFunctions(binder, scope)
                .bind(function, relation, naming.columns().name(alias.name()));
        addFields(
                relation,
                alias.columns(),
                rows.outputs(),
                function.span(),
                rows.outputs().isEmpty());
        Declared declared = register(
                new From.Computed(function.span(), relation, rows.item()),
                relation,
                alias.name(),
                null,
                rows.outputs().isEmpty());
        String wholeName = naming.columns().name(alias.name());
        if (binder.has(Fact.SET_RETURNING_OUTPUTS)
                && declared.members().size() == 1
                && !declared.members().getFirst().name.equals(wholeName)) {
            // The alias of a function that yields one column also names that column.
            Member only = declared.members().getFirst();
            scope.add(new Member(wholeName, only.field, only.position, null));
        }
        return declared;
    }

    private Declared computed(From item, Relation relation, Identifier name, List<Identifier> renames, Yield<?> rows) {
        addFields(relation, renames, Children.each(rows.outputs(), Yield.Output::field), item.span(), rows.open());
        return register(new From.Computed(item.span(), relation, item), relation, name, null, rows.open());
    }

    private void addFields(Relation relation, List<Identifier> renames, List<Field> outputs, Span span, boolean open) {
        if (renames.size() > outputs.size() && !open) {
            binder.report(
                    Code.INVALID_ARGUMENT,
                    relation.label(),
                    span,
                    Diagnostics.quoted(relation.label()) + " has " + outputs.size() + " columns and " + renames.size()
                            + " names for them",
                    "give it no more names than columns");
        }
        binder.spend(outputs.size() * Outputs.WORK_PER_COLUMN);
        Map<String, Integer> repeats = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            String name = i < renames.size()
                    ? naming.columns().name(renames.get(i))
                    : outputs.get(i).name();
            int earlier = binder.has(Fact.REPEATED_COLUMNS_NUMBERED)
                    ? repeats.merge(naming.columns().key(name), 1, Integer::sum) - 1
                    : 0;
            relation.add(earlier == 0 ? name : name + ":" + earlier, outputs.get(i));
        }
    }

    private Declared register(From node, Relation relation, Identifier alias, @Nullable Table table, boolean open) {
        int position = scope.sources.size();
        String name = naming.tables().name(alias);
        List<Scope.Source> namesakes = scope.sourcesNamed(naming.tables().key(name));
        if (!name.isEmpty()
                && !namesakes.isEmpty()
                && !binder.has(Fact.ALIASES_MAY_REPEAT)
                && !differInSchema(namesakes.getLast().table(), table)) {
            binder.report(
                    Code.DUPLICATE_NAME,
                    name,
                    node.span(),
                    Diagnostics.quoted(name) + " names two tables in this FROM",
                    "give each an alias of its own");
        }
        List<Member> own = Children.each(relation.fields(), field -> new Member(field.name(), field, position, null));
        scope.add(new Scope.Source(name, position, table, own, open));
        relations.add(relation);
        return new Declared(() -> node, new ArrayList<>(own));
    }

    private static boolean differInSchema(@Nullable Table one, @Nullable Table other) {
        return one != null && other != null && !one.name().equals(other.name());
    }

    private Declared join(From.Join join) {
        int first = scope.sources.size();
        Declared left = declare(join.left());
        int middle = scope.sources.size();
        Declared right = declare(join.right());
        if (join.kind().fillsLeftWithNulls()) {
            fillWithNulls(first, middle);
        }
        if (join.kind().fillsRightWithNulls()) {
            fillWithNulls(middle, scope.sources.size());
        }

        List<Member> joined = left.members();
        Supplier<Optional<Expr>> on;
        if (join.natural() || !join.using().isEmpty()) {
            Using using = new Using(binder, scope, join, left.members(), right.members());
            joined = using.members();
            on = () -> Optional.of(using.condition());
        } else {
            joined.addAll(right.members());
            on = binder.has(Fact.ON_SEES_WHOLE_FROM) ? () -> condition(join, 0) : now(condition(join, first));
        }
        return new Declared(
                () -> new From.Join(
                        join.span(),
                        join.kind(),
                        false,
                        left.node().get(),
                        right.node().get(),
                        on.get().orElse(null),
                        List.of()),
                joined);
    }

    private static <T> Supplier<T> now(T value) {
        return () -> value;
    }

    private Optional<Expr> condition(From.Join join, int firstVisible) {
        scope.clause = Scope.Clause.ON;
        scope.firstVisible = firstVisible;
        Optional<Expr> on = Optional.ofNullable(join.on()).map(written -> binder.expressions.condition(written, scope));
        scope.firstVisible = 0;
        scope.clause = Scope.Clause.FROM;
        return on;
    }

    private void fillWithNulls(int from, int to) {
        binder.spend((to - from) / 64);
        relations.subList(from, to).forEach(Relation::fillWithNulls);
    }
}
