package dev.bridle.bench.compile;

import com.alibaba.druid.DbType;
import com.alibaba.druid.sql.SQLUtils;
import dev.bridle.compiler.Compilation;
import dev.bridle.compiler.Options;
import dev.bridle.compiler.diagnostic.Budget;
import dev.bridle.compiler.diagnostic.Limits;
import dev.bridle.compiler.diagnostic.Refusal;
import dev.bridle.compiler.render.Renderer;
import dev.bridle.compiler.request.Request;
import dev.bridle.compiler.syntax.Lexer;
import dev.bridle.compiler.syntax.Parsed;
import dev.bridle.compiler.syntax.Parser;
import dev.bridle.compiler.syntax.Tokens;
import java.util.Locale;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;

/** What is timed: each takes SQL text to SQL text, and throws if it does not accept it. */
public enum Contender {
    BRIDLE_PARSE_AND_RENDER,
    DRUID_PARSE_AND_RENDER,
    BRIDLE_GOVERNED_COMPILE,
    JSQLPARSER_PARSE_AND_RENDER;

    private static final Options GUARDS = Options.defaults().withMaxComplexity(Integer.MAX_VALUE);
    /** One line, as the others write. Druid's default layout would cost it more. */
    private static final SQLUtils.FormatOption ONE_LINE = new SQLUtils.FormatOption(true, false);

    String rewrite(Sample sample) throws ParseException {
        return switch (this) {
            case BRIDLE_PARSE_AND_RENDER -> format(sample);
            case DRUID_PARSE_AND_RENDER -> druid(sample);
            case BRIDLE_GOVERNED_COMPILE -> compile(sample);
            case JSQLPARSER_PARSE_AND_RENDER -> jsqlparser(sample);
        };
    }

    boolean accepts(Sample sample) {
        try {
            return !rewrite(sample).isEmpty();
        } catch (ParseException | RuntimeException _) {
            return false;
        }
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String format(Sample sample) {
        Budget budget = new Budget(Limits.DEFAULT);
        Tokens tokens = Lexer.scan(sample.sql(), sample.dialect(), Limits.DEFAULT);
        Parsed parsed = Parser.parse(tokens, sample.dialect(), budget);
        return Renderer.format(parsed, sample.dialect(), budget).sql();
    }

    private static String compile(Sample sample) {
        Request request = new Request.Sql(sample.sql());
        return switch (sample.compiler().compile(request, sample.schema(), sample.authority(), GUARDS)) {
            case Compilation.Plan plan -> plan.statement().sql();
            case Compilation.Refused refused -> throw new Refusal(refused.violations());
        };
    }

    private static String druid(Sample sample) {
        DbType type = DbType.valueOf(sample.dialect().name());
        return SQLUtils.toSQLString(SQLUtils.parseSingleStatement(sample.sql(), type), type, ONE_LINE);
    }

    /** On this thread and without its slow, complex mode: {@code CCJSqlParserUtil.parse} starts a thread each time. */
    private static String jsqlparser(Sample sample) throws ParseException {
        return CCJSqlParserUtil.newParser(sample.sql())
                .withAllowComplexParsing(false)
                .Statement()
                .toString();
    }
}
