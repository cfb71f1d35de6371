package dev.bridle.compiler.guard;

import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Which relations an expression takes from the selects around it. Each subquery is walked once, however deep. */
final class Reads {
    private final Trees trees;
    private final IdentityHashMap<Query, Set<Relation>> bySubquery = new IdentityHashMap<>(4);

    Reads(Trees trees) {
        this.trees = trees;
    }

    Set<Relation> of(Node root) {
        Set<Relation> read = new HashSet<>();
        trees.walk(root, node -> note(node, read, new ArrayList<>()));
        return read;
    }

    private Set<Relation> ofSubquery(Query query) {
        Set<Relation> known = bySubquery.get(query);
        if (known != null) {
            return known;
        }
        Set<Relation> read = new HashSet<>();
        List<Relation> own = new ArrayList<>();
        Children.forEach(query, part -> trees.walk(part, node -> note(node, read, own)));
        own.forEach(read::remove);
        bySubquery.put(query, read);
        return read;
    }

    private boolean note(Node node, Set<Relation> read, List<Relation> declared) {
        if (node instanceof Expr.ColumnRef column && column.field().relation() != null) {
            read.add(column.field().relation());
        } else if (node instanceof From.Source source) {
            declared.add(source.relation());
        } else if (node instanceof Query query) {
            Set<Relation> inner = ofSubquery(query);
            trees.budget().spend(inner.size());
            read.addAll(inner);
            return false;
        }
        return true;
    }
}
