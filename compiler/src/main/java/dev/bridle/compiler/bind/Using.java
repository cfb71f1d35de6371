package dev.bridle.compiler.bind;

import dev.bridle.compiler.bind.Scope.Member;
import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.dialect.Naming;
import dev.bridle.compiler.schema.TypeKind;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Conditions;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Identifier;
import dev.bridle.compiler.tree.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns USING and NATURAL into a condition and merged columns, since the tables that they name may be wrapped (P1). */
final class Using {
    private final Binder binder;
    private final Scope scope;
    private final From.Join join;
    private final Naming.Matching matching;
    private final List<Expr> equalities = new ArrayList<>();
    private final Map<Member, Member> mergedBySide = new HashMap<>();
    private final List<Member> merged = new ArrayList<>();
    private final List<Member> members;

    Using(Binder binder, Scope scope, From.Join join, List<Member> left, List<Member> right) {
        this.binder = binder;
        this.scope = scope;
        this.join = join;
        this.matching = binder.dialect.naming().columns();
        binder.spend(left.size() + right.size());
        Map<String, List<Member>> leftByName = byName(left);
        Map<String, List<Member>> rightByName = byName(right);
        List<Expr.Name> names = join.using();
        if (join.natural()) {
            names = leftByName.keySet().stream()
                    .filter(rightByName::containsKey)
                    .map(name -> new Expr.Name(join.right().span(), List.of(Identifier.exact(name))))
                    .toList();
        }
        for (Expr.Name name : names) {
            Member leftMember = side(name, leftByName, "left");
            Member rightMember = side(name, rightByName, "right");
            if (leftMember != null && rightMember != null && !leftMember.merged) {
                merge(name.span(), leftMember, rightMember);
            }
        }
        this.members = ordered(left, right);
    }

    Expr condition() {
        return Conditions.all(equalities);
    }

    List<Member> members() {
        return members;
    }

    private Map<String, List<Member>> byName(List<Member> side) {
        return side.stream()
                .collect(Collectors.groupingBy(
                        member -> matching.key(member.name), LinkedHashMap::new, Collectors.toList()));
    }

    private @Nullable Member side(Expr.Name name, Map<String, List<Member>> byName, String side) {
        String text = name.parts().getFirst().text();
        List<Member> found = byName.getOrDefault(matching.key(name.parts().getFirst()), List.of());
        if (found.size() == 1 || (found.size() > 1 && binder.has(Fact.ALIASES_MAY_REPEAT))) {
            return found.getFirst();
        }
        binder.loseTrackOfRows();
        if (!found.isEmpty() || !scope.open) {
            binder.report(
                    found.isEmpty() ? Code.UNKNOWN_COLUMN : Code.AMBIGUOUS_COLUMN,
                    text,
                    name.span(),
                    "the " + side + " side of the join has "
                            + (found.isEmpty() ? "no column " : "several columns named ") + Diagnostics.quoted(text),
                    "join with ON, and name each column with its table");
        }
        return null;
    }

    private void merge(Span span, Member left, Member right) {
        Expr leftValue = left.value(span);
        Expr rightValue = right.value(span);
        binder.lineage.equate(leftValue, rightValue);
        binder.typeRules.requireComparable(leftValue, rightValue);
        equalities.add(Conditions.compare(leftValue, Operator.EQUAL, rightValue));

        Member both;
        if (join.kind() == From.Join.Kind.FULL) {
            Expr either = new Expr.Call(span, "coalesce", List.of(leftValue, rightValue));
            TypeKind kind = left.field.kind() == right.field.kind() ? left.field.kind() : TypeKind.UNKNOWN;
            Field field = new Field(left.name, left.name, kind)
                    .from(new Field.Origin.Copy(left.field))
                    .from(new Field.Origin.Copy(right.field));
            binder.lineage.passOn(binder.types.prove(either, kind), field);
            both = new Member(left.name, field, left.position, either);
        } else {
            Member preserved = join.kind() == From.Join.Kind.RIGHT ? right : left;
            both = new Member(left.name, preserved.field, left.position, preserved.formula);
        }
        left.merged = true;
        right.merged = true;
        mergedBySide.put(left, both);
        mergedBySide.put(right, both);
        merged.add(both);
        scope.add(both);
    }

    private List<Member> ordered(List<Member> left, List<Member> right) {
        List<Member> ordered = new ArrayList<>();
        List<Member> first = left;
        List<Member> second = right;
        switch (binder.dialect.naming().usingOrder()) {
            case AS_LISTED -> ordered.addAll(merged);
            case AS_IN_PRESERVED_SIDE -> {
                if (join.kind() == From.Join.Kind.RIGHT) {
                    first = right;
                    second = left;
                }
                first.stream().map(mergedBySide::get).filter(Objects::nonNull).forEach(ordered::add);
            }
            case IN_PLACE -> first = Children.each(left, member -> mergedBySide.getOrDefault(member, member));
        }
        Stream.concat(first.stream(), second.stream())
                .filter(member -> !member.merged)
                .forEach(ordered::add);
        return ordered;
    }
}
