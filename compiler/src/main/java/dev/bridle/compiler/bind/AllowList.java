package dev.bridle.compiler.bind;

import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.diagnostic.Spelling;
import dev.bridle.compiler.dialect.Casts;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words the refusals of functions and casts that a dialect does not allow (C2). */
final class AllowList {
    interface Reporter {
        void report(Code code, @Nullable String subject, Span span, String message, String hint);
    }

    private AllowList() {}

    static void refuseFunction(String function, Span span, Dialect dialect, Reporter reporter) {
        String name = function.contains("-") ? function.substring(0, function.indexOf('-')) : function;
        String hint = dialect.functions()
                .equivalentOf(function)
                .map(equivalent -> "in " + dialect + " write " + equivalent)
                .or(() -> Spelling.nearest(name, dialect.functions().names())
                        .map(nearest -> "did you mean `" + nearest + "`?"))
                .orElse("use a built-in function that only computes, or ask the operator to allow this one");
        String what = Diagnostics.quoted(name) + (name.equals(function) ? "" : " in this form");
        reporter.report(
                Code.FUNCTION_NOT_ALLOWED, name, span, what + " is not an allowed function in " + dialect, hint);
    }

    static void refuseCast(Expr.Cast cast, Dialect dialect, Reporter reporter) {
        reporter.report(
                Code.FUNCTION_NOT_ALLOWED,
                cast.type().name(),
                cast.span(),
                "a cast to " + Diagnostics.quoted(cast.type().name()) + " is not allowed in " + dialect,
                "cast to " + dialect.casts().examples());
    }

    static TypeName rendered(TypeName written, Casts.Target target) {
        return new TypeName(target.name(), target.takesSizes() ? written.sizes() : List.of(), written.dimensions());
    }
}
